// The report's sections, from the data that html.cc embeds.

const { version, scan, run, warnings } = JSON.parse(byId("data").textContent);

const SEVERITIES = ["error", "warning", "note"];
const FIRST_HANGS = 6;
const FIRST_PACKAGES = 12;
const FIRST_NAMES = 20;
const COLOURS = [ // in the order of the rules' codes
  "#e58fa5", "#ea7a2c", "#c1262e", "#d9b11a", "#4e86c6", "#2a9d8f", "#a1308f",
  "#8e6fd1", "#6aa84f", "#7fc4dd", "#9aa4af", "#6b4226", "#b59a78", "#1f4e79", "#556b2f",
];

// What each reason means, and whether it marks a repr that might never have ended. They are in
// order of interest: a traced program meets many half-built values as a matter of course.
const REASONS = new Map([
  ["recursion", { meaning: "Its repr recursed too deeply, and was cut.", hangs: true }],
  ["budget", { meaning: "Its repr took too many steps, and was cut.", hangs: true }],
  ["slow", { meaning: "Its repr took too long.", hangs: true }],
  ["barrier", { meaning: "Its repr was about to reach outside the process, or to wait." }],
  ["listed", { meaning: "A list names this type, so its repr did not run." }],
  ["large", { meaning: "These values were too large to write." }],
  ["nested", { meaning: "Its repr formats a listed value, and might have kept the text." }],
  ["import", { meaning: "Its repr imports a module while another import is under way." }],
  ["summary", { meaning: "Its repr is costly, so a summary took its place." }],
  ["interrupted", { meaning: "The program was interrupted during its repr." }],
  ["error", { meaning: "Its repr raised an exception." }],
  ["unbuilt", { meaning: "These values were not fully built." }],
]);

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

// Messages mark code with backquotes.
const prose = (text) =>
  text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? make("code", part) : part));

// A long path may wrap after its slashes, and a dotted name after its dots.
function codeName(text) {
  const parts = text.split(text.includes("/") ? /(?<=\/)/ : /(?<=\.)(?!py:)/);
  return make("code", parts.flatMap((part) => [part, make("wbr")]));
}

const titled = (title, ...content) => make("div", make("h3", title), ...content);
const listLines = (text) => make("pre.entry", text.split("\n").map((line) => make("div", line)));

function addOptions(select, values, labelOf = (value) => value) {
  for (const value of values) {
    select.append(Object.assign(make("option", labelOf(value)), { value }));
  }
}

// Fills `list` from the first few items, and lets `more` bring the rest in batches.
function showFirst(count, items, render, list, more, noun) {
  let shown = 0;
  const add = (batch) => {
    list.append(...items.slice(shown, shown + batch).flatMap(render));
    shown += batch;
    more.hidden = shown >= items.length;
    more.textContent = `Show more: ${counted(items.length - shown, noun)} left`;
  };
  more.onclick = () => add(100);
  add(count);
}

function addTotal(section, count, noun, isBad = false) {
  const link = make(isBad ? "a.error" : "a", make("b", grouped(count)), noun);
  if (count > 0) link.href = `#${section}`;
  byId("totals").append(link);
}

// Findings

// One for each cause, however many classes inherit it.
const findings = (scan?.findings ?? []).map((finding) => ({
  ...finding,
  rule: scan.rules[finding.rule],
  package: finding.type.split(".")[0],
}));

const ruleTitle = (rule) => `${rule.code} ${rule.name}`;
const pathOf = (place) => scan.files[place.file].path;
const lineOf = (place) => (place.cell ? `:cell ${place.cell}:${place.line}` : `:${place.line}`);
const where = (place) => scan.files[place.file].short + lineOf(place);

function swatch(rule) {
  const node = make("span.swatch");
  node.style.background = COLOURS[rule.number % COLOURS.length];
  return node;
}

function sourceLine(number, ...content) {
  const line = make("div", ...content);
  line.dataset.line = number;
  return line;
}

function sourceAround(place) {
  const characters = Array.from(place.source); // columns count characters, from 1
  const part = (from, to) => characters.slice(from, to).join("");
  const start = Math.max(place.column - 1, 0);
  const end = Math.max(place.end_column - 1, start);
  const lines = [];
  for (let number = place.first; number <= place.last; ++number) {
    if (number === place.line) {
      lines.push(sourceLine(number, part(0, start), make("mark", part(start, end)), part(end)));
      lines.at(-1).className = "current";
    } else {
      lines.push(sourceLine(number, scan.files[place.file].lines[number]));
    }
  }
  return make("pre.source", lines);
}

function fixDetail({ title, command, lines }) {
  const line = ({ sign, text, place }) =>
    make("div", `${sign} ${text}`, place && make("span.faint", `  # ${place}`));
  return [make("p", prose(title), ": ", make("code", command)), make("pre.entry.fix", lines.map(line))];
}

function subclassesOf({ subclasses }) {
  const unnamed = subclasses.length - FIRST_NAMES;
  return titled("Also in", make("code", subclasses.slice(0, FIRST_NAMES).join(", ")),
    unnamed > 0 && ` and ${grouped(unnamed)} more`);
}

const heirsOf = ({ subclasses }) =>
  (subclasses.length ? `, and ${counted(subclasses.length, "subclass")}` : "");

const evidenceOf = ({ is_confirmed, made, test }) =>
  titled(is_confirmed ? "Confirmed by running" : "Found only by running",
    made && make("p", "Made by ", make("code", made)), test && make("p", "In ", make("code", test)));

function findingDetail(finding) {
  const step = (place) =>
    make("li", make("code", pathOf(place) + lineOf(place)),
      place.function && [" in ", make("code", place.function)], sourceAround(place));
  const trail = finding.trail.length ? finding.trail : [finding.place];
  const isInherited = finding.at_fault !== finding.type;
  return [
    make("p.faint", `${ruleTitle(finding.rule)}: `, prose(finding.rule.summary)),
    isInherited && make("p", "Inherited from ", codeName(finding.at_fault), "."),
    finding.external && make("p", "External: no step of its trail is in a scanned file."),
    finding.also.length > 0 && make("p", `Same cause: ${finding.also.join(", ")}.`),
    titled("Trail", make("ol.trail", trail.map(step))),
    finding.evidence && evidenceOf(finding.evidence),
    finding.subclasses.length > 0 && subclassesOf(finding),
    finding.suggestion && titled("To fix it", make("p", prose(finding.suggestion)),
      finding.fix && fixDetail(finding.fix)),
    finding.entry && titled("To keep tracers away, list", listLines(finding.entry)),
  ];
}

function showFindings() {
  const fields = byId("findings").querySelector("form").elements;
  const rules = new Map(scan.rules.map((rule) => [rule.code, rule]));
  addOptions(fields.package, [...new Set(findings.map((each) => each.package))].sort(compare));
  addOptions(fields.rule, rules.keys(), (code) => ruleTitle(rules.get(code)));
  addOptions(fields.severity, new Set(findings.map((each) => each.severity)));
  return new Table(byId("findings"), findings, {
    noun: "finding",
    detail: findingDetail,
    text: (row) =>
      [row.type, row.at_fault, ...row.subclasses, ruleTitle(row.rule), ...row.also, row.message,
        pathOf(row.place)].join(" "),
    accepts: (row, { package: inPackage, rule, severity }) =>
      (!inPackage || row.package === inPackage) &&
      (!rule || row.rule.code === rule) &&
      (!severity || row.severity === severity),
    columns: [
      {
        title: "Type",
        width: "24%",
        key: (row) => row.type,
        cell: (row) => [codeName(row.type), make("span.faint", heirsOf(row))],
      },
      {
        title: "Rule",
        width: "19%",
        key: (row) => row.rule.rank,
        cell: (row) => [swatch(row.rule), ruleTitle(row.rule)],
      },
      { title: "Message", key: (row) => row.message, cell: (row) => prose(row.message) },
      {
        title: "Class at",
        width: "20%",
        key: (row) => where(row.place),
        cell: (row) => codeName(where(row.place)),
      },
      {
        title: "Severity",
        width: "9%",
        key: (row) => SEVERITIES.indexOf(row.severity),
        cell: (row) => row.severity + (row.external ? ", external" : ""),
      },
    ],
  });
}

function showChart(table) {
  const byRule = groupBy(findings, (each) => each.rule);
  for (const rule of scan.rules) {
    const entry = button("button", () => table.choose({ rule: rule.code }), swatch(rule),
      ruleTitle(rule), make("span.faint", ` ${grouped(byRule.get(rule).length)}`));
    byId("legend").append(Object.assign(entry, { title: rule.summary }));
  }
  const packages = [...groupBy(findings, (each) => each.package)];
  packages.sort((a, b) => b[1].length - a[1].length);
  const most = packages[0][1].length;
  const bar = ([inPackage, all]) => {
    const segments = [...groupBy(all, (each) => each.rule)].map(([rule, some]) => {
      const segment = button("button", () => table.choose({ package: inPackage, rule: rule.code }));
      segment.title = visible(`${inPackage}, ${ruleTitle(rule)}: ${grouped(some.length)}`);
      segment.style.width = `${(100 * some.length) / most}%`;
      segment.style.background = swatch(rule).style.background;
      return segment;
    });
    return [
      button("button.name", () => table.choose({ package: inPackage }), inPackage),
      make("div.bar", segments, make("span", grouped(all.length))),
    ];
  };
  showFirst(FIRST_PACKAGES, packages, bar, byId("chart"), byId("more-packages"), "package");
  byId("packages").hidden = false;
}

// The run

const interestOf = (row) => [...REASONS.keys()].indexOf(row.reason);
const countOf = (row) => row.totals?.count ?? 0;
const hidden = run?.hidden ?? [];
hidden.sort((a, b) => interestOf(a) - interestOf(b) || countOf(b) - countOf(a));

const meaningOf = (row) => REASONS.get(row.reason)?.meaning ?? "";
const reasonOf = (row) => row.reason + (row.detail ? `, ${row.detail}` : "");
const frameText = (frame) => `${frame.file}:${frame.line} in ${frame.function}`;
const usersLine = (row) => row.user_stack.at(-1);
const variableOf = (row) => row.setting && `REPRLINT_${row.setting.toUpperCase()}`;

function duration(seconds) {
  if (seconds >= 1) return `${seconds.toFixed(2)} s`;
  return seconds > 0 && seconds < 1e-4 ? "<0.1 ms" : `${(seconds * 1000).toFixed(1)} ms`;
}

function hiddenDetail(row) {
  const frame = (each) =>
    make("li", make("code", frameText(each)),
      each.source && make("pre.source", sourceLine(each.line, each.source)));
  const stack = (title, frames) =>
    frames.length > 0 && titled(title, make("ol.trail", frames.map(frame)));
  const found = (each) =>
    make("p", `The scan found ${ruleTitle(each.rule)}: `, prose(each.message));
  const hasLibraries = row.framework_stack.length > row.user_stack.length;
  return [
    make("p", meaningOf(row), ` Met in ${counted(row.processes, "process")}.`),
    ...findings.filter((each) => [each.type, ...each.subclasses].includes(row.type)).map(found),
    row.entry && titled("List line", listLines(row.entry)),
    stack("Your code, when it was first met", row.user_stack),
    hasLibraries && stack("With libraries", row.framework_stack),
  ];
}

function showHidden() {
  const fields = byId("hidden").querySelector("form").elements;
  addOptions(fields.reason, new Set(hidden.map((row) => row.reason)));
  byId("hidden-note").textContent = hidden.every((row) => row.totals)
    ? "Time is that of the reprs which did run."
    : "A dash marks totals that the log lacks: its process was killed, or ran an earlier reprlint.";
  const total = (title, field, format) => ({
    title,
    width: "6.5%",
    isNumber: true,
    key: (row) => row.totals?.[field] ?? -1,
    cell: (row) => (row.totals ? format(row.totals[field]) : "–"),
  });
  const labelled = (label, text) => text && make("div", make("span.faint", label), codeName(text));
  const place = (frame) => `${frame.file.split("/").at(-1)}:${frame.line}`;
  const line = (frame) =>
    frame && [make("code", frame.source), make("div.faint", make("code", place(frame)))];
  return new Table(byId("hidden"), hidden, {
    noun: "row",
    detail: hiddenDetail,
    text: (row) =>
      [row.type, reasonOf(row), row.prevented, row.entry, variableOf(row),
        ...row.user_stack.flatMap((frame) => [frameText(frame), frame.source])].join(" "),
    accepts: (row, { reason }) => !reason || row.reason === reason,
    columns: [
      { title: "Type", width: "19%", key: (row) => row.type, cell: (row) => codeName(row.type) },
      { title: "Reason", width: "11%", key: reasonOf, cell: reasonOf },
      total("Values", "count", grouped),
      total("Reprs run", "runs", grouped),
      total("Time", "seconds", duration),
      {
        title: "Prevented",
        width: "14%",
        key: (row) => row.prevented,
        cell: (row) => codeName(row.prevented),
      },
      {
        title: "Your line",
        key: (row) => (usersLine(row) ? frameText(usersLine(row)) : ""),
        cell: (row) => line(usersLine(row)),
      },
      {
        title: "To change it",
        width: "19%",
        key: (row) => row.entry + row.setting,
        cell: (row) => [labelled("List: ", row.entry), labelled("Setting: ", variableOf(row))],
      },
    ],
  });
}

// Hangs

// Its detail is made when it is first opened.
function hangItem(type, label, message, detail) {
  const summary = make("summary", codeName(type), make("span.faint", label), make("p", message));
  const item = make("details", summary);
  item.addEventListener("toggle", () => item.append(make("div", detail())), { once: true });
  return make("li", item);
}

const foundHang = (finding) =>
  hangItem(finding.type, ruleTitle(finding.rule) + heirsOf(finding), prose(finding.message),
    () => findingDetail(finding));

function cutHang(row) {
  const frame = usersLine(row);
  const from = frame ? [" Reached from ", make("code", frameText(frame)), "."] : [];
  return hangItem(row.type, "in the run", [meaningOf(row), ...from], () => hiddenDetail(row));
}

function showHangs() {
  const items = [
    ...hidden.filter((row) => REASONS.get(row.reason)?.hangs).map((row) => () => cutHang(row)),
    ...findings.filter((each) => each.rule.hangs).map((each) => () => foundHang(each)),
  ];
  if (!items.length) return;
  addTotal("hangs", items.length, plural(items.length, "hang"), true);
  showFirst(FIRST_HANGS, items, (item) => item(), byId("hang-list"), byId("more-hangs"), "hang");
  byId("hangs").hidden = false;
}

function showWarnings() {
  const place = (row) => row.file + (row.line ? `:${row.line}` : "");
  new Table(byId("warnings"), warnings, {
    noun: "warning",
    columns: [
      { title: "File", width: "45%", key: place, cell: (row) => codeName(place(row)) },
      { title: "Reason", key: (row) => row.reason, cell: (row) => prose(row.reason) },
    ],
  });
}

showHangs();
if (scan) {
  const { files, classes, ignored } = scan.counts;
  const size = `${counted(files, "file")}, ${counted(classes, "class")}`;
  const rest = ignored ? `, ${counted(ignored, "finding")} ignored` : "";
  const paths = make("code", scan.paths.join(" "));
  byId("subject").append("Scanned ", paths, ` (${size}${rest}). `);
  if ("seen" in scan.counts) {
    byId("subject").append(`The audit saw ${grouped(scan.counts.seen)} of those classes. `);
  }
  const own = findings.filter((each) => !each.external);
  const notes = own.filter((each) => each.severity === "note").length;
  const external = findings.length - own.length;
  addTotal("findings", own.length - notes, plural(own.length - notes, "finding"));
  if (notes) addTotal("findings", notes, plural(notes, "note"));
  if (external) addTotal("findings", external, "caused by other code");
  if (findings.length) showChart(showFindings());
}
if (run) {
  byId("subject").append("Read ", make("code", run.logs.join(" ")), ".");
  const types = new Set(hidden.map((row) => row.type)).size;
  const values = hidden.reduce((sum, row) => sum + countOf(row), 0);
  addTotal("hidden", types, `${plural(types, "type")} hidden`);
  if (values) addTotal("hidden", values, `${plural(values, "value")} hidden`);
  if (hidden.length) showHidden();
}
if (warnings.length) {
  addTotal("warnings", warnings.length, plural(warnings.length, "warning"));
  showWarnings();
}
byId("version").textContent = `Written by reprlint ${version}.`;
