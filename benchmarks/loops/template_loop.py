"""Compile a template with a thousand branches, whose nodes have long, nested reprs."""

import jinja2

branches = "".join(f"{{% elif a == {number} %}}{number}" for number in range(1, 1000))
jinja2.Environment().from_string("{% if a == 0 %}0" + branches + "{% endif %}")
