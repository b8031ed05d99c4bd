// Elements, and a table that filters, sorts and pages its rows.

// Characters that could hide or reorder the text around them.
const INVISIBLE = /[\0-\x08\n-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]/g;

const visible = (text) =>
  String(text).replace(INVISIBLE, (c) => "\\u" + c.charCodeAt(0).toString(16).padStart(4, "0"));

const byId = (id) => document.getElementById(id);
const grouped = (number) => number.toLocaleString("en");
const plural = (count, noun) => (count === 1 ? noun : noun + (noun.endsWith("s") ? "es" : "s"));
const counted = (count, noun) => `${grouped(count)} ${plural(count, noun)}`;

// Everything on the page is made here, and a string only ever becomes a text node.
// `name` is a tag with any classes, as in "td.number". Null and false children are left out.
function make(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const child of children.flat()) {
    if (child instanceof Node) node.append(child);
    else if (child != null && child !== false) node.append(visible(child));
  }
  return node;
}

function button(name, onClick, ...children) {
  return Object.assign(make(name, ...children), { type: "button", onclick: onClick });
}

const collator = new Intl.Collator("en", { numeric: true });
const compare = (a, b) => (typeof a === "number" ? a - b : collator.compare(a, b));

// Only one page of rows is ever in the document, so its size does not depend on the report's.
class Table {
  static PAGE = 50;

  // A column has a `title`, a `width`, a sort `key(row)` and its `cell(row)`; one that `isNumber`
  // sorts from the largest. `text(row)` is what the search box looks in, `accepts(row, fields)`
  // applies the form's other fields, and `detail(row)` is what opens beneath a row.
  constructor(section, rows, options) {
    Object.assign(this, options);
    this.rows = rows.map((row) => ({ row, text: options.text?.(row).toLowerCase() }));
    this.form = section.querySelector("form");
    this.headings = this.columns.map((column, index) => this.heading(column, index));
    this.body = make("tbody");
    this.status = make("span.faint");
    this.status.setAttribute("role", "status");
    this.previous = button("button", () => this.show(this.first - Table.PAGE), "Previous");
    this.next = button("button", () => this.show(this.first + Table.PAGE), "Next");
    section.append(
      make("div.pager", this.previous, this.next, this.status),
      make("div.scroller", make("table", make("thead", make("tr", this.headings)), this.body)),
    );
    section.hidden = false;
    if (this.form) {
      this.form.oninput = () => this.filter();
      this.form.onsubmit = (event) => event.preventDefault();
      this.form.onreset = () => setTimeout(() => this.filter()); // fields change after the event
    }
    this.sorted = this.rows;
    this.filter();
  }

  heading(column, index) {
    const cell = make(column.isNumber ? "th.number" : "th");
    cell.append(button("button", () => this.sortBy(index), column.title));
    cell.style.width = column.width ?? "";
    return cell;
  }

  sortBy(index) {
    const { key, isNumber } = this.columns[index];
    const before = this.headings[index].getAttribute("aria-sort");
    const descends = before ? before === "ascending" : isNumber;
    for (const cell of this.headings) cell.removeAttribute("aria-sort");
    this.headings[index].setAttribute("aria-sort", descends ? "descending" : "ascending");
    const sign = descends ? -1 : 1;
    this.sorted = [...this.rows].sort((a, b) => sign * compare(key(a.row), key(b.row)));
    this.filter();
  }

  // Sets these fields of the form, and clears the others.
  choose(values) {
    this.form.reset();
    for (const [name, value] of Object.entries(values)) this.form.elements[name].value = value;
    this.filter();
    this.form.parentElement.scrollIntoView();
  }

  filter() {
    this.matches = this.sorted;
    if (this.form) {
      const fields = Object.fromEntries(new FormData(this.form));
      const words = fields.text.toLowerCase().split(/\s+/);
      this.matches = this.sorted.filter(
        ({ row, text }) => words.every((word) => text.includes(word)) && this.accepts(row, fields),
      );
    }
    this.show(0);
  }

  show(first) {
    const page = this.matches.slice(first, first + Table.PAGE);
    const total = this.matches.length;
    this.first = first;
    this.body.replaceChildren(...page.map(({ row }) => this.line(row)));
    this.previous.hidden = this.next.hidden = total <= Table.PAGE;
    this.previous.disabled = first === 0;
    this.next.disabled = first + page.length === total;
    const span = `${grouped(first + 1)}–${grouped(first + page.length)}`;
    const range = total > Table.PAGE ? `${span} of ` : "";
    const rest = total < this.rows.length ? `, out of ${grouped(this.rows.length)}` : "";
    this.status.textContent = range + counted(total, this.noun) + rest;
  }

  line(row) {
    const cells = this.columns.map(({ isNumber, cell }) =>
      make(isNumber ? "td.number" : "td", cell(row)));
    const line = make("tr.row", cells);
    if (!this.detail) return line;
    // The button lets the keyboard open a row; its clicks reach the row's own handler.
    const opener = button("button.link.opener", null, make("span", [...cells[0].childNodes]));
    opener.setAttribute("aria-expanded", false);
    cells[0].append(opener);
    line.classList.add("opens");
    let detail = null;
    line.onclick = (event) => {
      if (!getSelection().isCollapsed && !opener.contains(event.target)) return;
      if (detail) {
        detail.remove();
        detail = null;
      } else {
        detail = make("tr.detail", make("td", this.detail(row)));
        detail.firstChild.colSpan = cells.length;
        line.after(detail);
      }
      opener.setAttribute("aria-expanded", detail !== null);
    };
    return line;
  }
}
