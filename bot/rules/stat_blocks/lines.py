"""From a paste to plain lines, each of which is one thought."""

import re

from bot.rules import pasted
from bot.rules.stat_blocks import attacks, neighbours, scores, words
from bot.rules.stat_blocks.found import VALUE, Reading

RULE = "|"
"""What is left of the line under a table's headings."""

_MARKER = re.compile(r"^ *(?:> *)*(?:(?:[-*•]|#+) +(?=\D|[0-9]+ ))?")
_RULE = re.compile(r"[-|:+=_*>,; \t]*|```\w*|\{\{[\w,]*|\}\}")
_MARKDOWN = re.compile(r"\*\*|__|\]\(|<br|<pre|^(?:#+ |```|`.*`\s*$)|[^\W_][.:][*_]|\\$|::", re.M)
"""Without one of these, a star or a backslash may be part of a name."""
_FOOTNOTE = re.compile(r"(?<=[0-9])\*(?![0-9@(])")
_KEY = re.compile(r"(?P<key>[A-Za-z][\w-]*):(?: +(?P<value>.*))?")
_NOT_ITS_OWN = ("columns", "page", "id", "version", "order", "date", "created", "modified")
_SCORES = re.compile(r"\[ *([0-9]+(?:, *[0-9]+){5}) *\]")
_HALF_A_STAT = re.compile(r"[0-9%], (?:[A-Z][a-z]+|passive)$|, [A-Z][a-z]+ \([-+][0-9]\)$")
_OPEN_ATTACK = re.compile(rf"[.:] {attacks.KIND}(?: or)?(?: Attack(?: Roll)?:?)?$|\bHit:$")
_REST_OF_AN_ATTACK = re.compile(
    r"(?:or Ranged|Ranged|Weapon|Spell|Attack)\b[A-Za-z ]*: [-+]|[-+(0-9]"
)
_OPEN_VITAL = re.compile(rf"\b(?:{words.VITAL.pattern}|challenge(?: rating)?):$", re.I)
_OPEN_INITIAL = re.compile(r"[0-9], [A-Z]h?$")
_GLOSS = re.compile(r" ?\(Mod(?:ifier)? ?/ ?Save\)", re.I)
"""It explains a stat's name, and is no part of it."""
_SPLIT_ATTACK = re.compile(
    rf"^(?P<name>[A-Z][^\d\n.:]{{1,30}})(?<!(?i:ction))(?<!(?i:ctions))[.:]?\n\n?"
    rf"(?={attacks.KIND}(?: Attack(?: Roll)?:|: [-+][0-9]+ to hit))",
    re.M,
)
"""Its name is a heading."""
_IS_GLUED = re.compile(r"[a-z](?:AC|Armou?r Class) [0-9][^,\n]{0,40}(?:HP|Hit Points) [0-9H]")
"""Its line breaks were lost, and left no space."""
_GLUED = re.compile(
    r"(?<=[a-z0-9).])(?=(?:AC|Armou?r Class|HP|Hit Points|Speed|CR|Challenge) [0-9]|MOD "
    r"|(?:Saving Throws|Skills|Senses|Languages|Immunities|Resistances|Traits|Actions) )"
    r"|(?<=[E0-9])(?=(?i:str|dex|con|int|wis|cha) {0,2}[0-9])"
)
_GLUED_SCORE = re.compile(r"(?<=(?i:str|dex|con|int|wis|cha))(?=[0-9])")
_NO_SPACE_AFTER = re.compile(
    r"^(?:(?:Armou?r Class|Hit Points|Speed|Challenge)(?=[0-9])"
    r"|(?:Damage|Condition) (?:Immunities|Resistances|Vulnerabilities)(?=[A-Za-z])"
    r"|(?:Saving Throws|Skills|Languages)(?=[A-Z])|Senses(?=[A-Za-z])"
    r"|[A-Z][a-z][\w' ()/-]{1,40}\.(?=[A-Z][a-z]+ [A-Za-z]+ [A-Za-z]))",
    re.M,
)
"""Some sites set a bold label apart from its text with a margin, which isn't copied."""
_ROLL_IN_CODE = re.compile(r"\(`dice: ?([0-9]*d[0-9]+(?: ?[-+] ?[0-9]+)?)`\)")
_SPLIT_HIT = re.compile(r"\n\n(?=Hit:)")
_TITLES = [
    re.compile(each)
    for each in (
        r"(?:#+ )?(?P<title>[^\d:,|#]+) (?=(?:Creature|CREATURE) -?[0-9]{1,2} *$)",
        r"(?P<title>[^,|]+) (?=CL [0-9]{1,2}\** *$)",
        r"#+ (?!Level |Creature )(?P<title>[^\d:,|]+ [0-9]{1,2}) *$",
        r"(?:#+ |\*\*)(?P<title>[^\d:,|]+) - (?=\**[A-Z])",
    )
]
"""The names in `IMP CREATURE 1`, `Imp CL 2`, `# Bog Knight 6` and `**Imp** - Size 1`."""
_NAME_BEFORE_CR = re.compile(r"^[^\d:,|(\n]{1,60}?(?=CR [0-9/]{1,3}\n\n?XP )", re.M)
"""As Pathfinder heads a monster."""
_BULLET = re.compile(r"(?P<indent>\s*)[-*•] +(?P<text>.*)")
_WRAPS_AFTER = 30
_ENOUGH = 300
"""So much of a paragraph shows whether it is prose."""


def plain_lines(text: str, found: Reading) -> list[str]:
    """Without Markdown, HTML or YAML, and with a line for each ability score."""
    neighbours.require_one_column(text)
    text = _GLOSS.sub("", pasted.without_dice_roller(pasted.with_plain_tables(text)))
    text = _ROLL_IN_CODE.sub(r"(\1)", text).translate(pasted.SIGNS)
    if _IS_GLUED.search(text):
        text = _GLUED.sub("\n", _GLUED_SCORE.sub(" ", text))
    lines = text.strip("\r\n").splitlines()
    if len(lines) == 1:
        lines = [lines[0].replace("\t", " ")]  # Its rows have been run together.
    if _is_yaml(lines):
        lines = _from_yaml(lines, found)
    lines = _with_their_kinds(_without_a_title(lines, found))
    is_markdown = bool(_MARKDOWN.search(text))
    cleaned = [_plain(line, is_markdown=is_markdown) for line in lines]
    text = _NO_SPACE_AFTER.sub(r"\g<0> ", "\n".join(cleaned))
    text = _SPLIT_ATTACK.sub(r"\g<name>. ", text)
    found.skipped += _NAME_BEFORE_CR.findall(text)
    text = _NAME_BEFORE_CR.sub("", text)
    return scores.set_out(_SPLIT_HIT.sub(" ", text), found).split("\n")


def of(text: str, found: Reading) -> list[str]:
    cleaned = plain_lines(text, found)
    joined: list[str] = []
    for above, line in zip(["", *cleaned], cleaned, strict=False):
        if line and above and _goes_on(joined[-1][:_ENOUGH], above, line):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


def _without_a_title(lines: list[str], found: Reading) -> list[str]:
    """The character's name is no stat's name, though a number may follow it."""
    written = [line for line in lines if line.strip()]
    for pattern in _TITLES if written[2:] else []:
        match = pattern.match(written[0])
        if not match or pattern.match(written[1]):
            continue  # A second line of the same shape makes it a list.
        if not words.VITAL.fullmatch(match["title"].strip("*_ 0123456789")):
            found.skipped.append(match["title"].strip("*_ "))
            return [written[0][match.end() :], *lines[lines.index(written[0]) + 1 :]]
    return lines


def _with_their_kinds(lines: list[str]) -> list[str]:
    """`Axe: 9`, nested under `Parry:`, is a parry and not the skill with an axe."""
    named: list[str] = []
    kind, depth = "", 0
    for line in lines:
        bullet = _BULLET.fullmatch(line)
        if bullet and kind and len(bullet["indent"]) > depth:
            named.append(f"- {kind} {bullet['text']}")
            continue
        text = bullet["text"].strip("*_: ") if bullet else ""
        kind = text if words.ONE_OF_EACH.fullmatch(text) else ""
        depth = len(bullet["indent"]) if bullet else 0
        named.append(line)
    return named


def _plain(line: str, *, is_markdown: bool) -> str:
    """Blank if it is only a rule or a fence, but a table's rule doesn't end the table."""
    if _RULE.fullmatch(line):
        return RULE if "|" in line else ""
    if not is_markdown:
        return _FOOTNOTE.sub("", _MARKER.sub("", line)).strip(" ")
    line = _MARKER.sub("", line).rstrip(" \\").replace("::", ":")
    cells = (pasted.plain(each) for each in line.strip(" ").split("\t"))
    # Stars that pair with nothing are footnotes, or emphasis that a line break cut.
    return re.sub(r"\*+(?![0-9@(])|(?<![0-9)])\*+", "", "\t".join(cells)).strip(" ")


def _goes_on(so_far: str, above: str, line: str) -> bool:
    """A PDF breaks its lines wherever the column ends."""
    if any(sign in above + line for sign in "|\t"):
        return False
    if line.startswith(("(", "Hit:")) or above.count("(") > above.count(")"):
        return True
    if _OPEN_ATTACK.search(above) and _REST_OF_AN_ATTACK.match(line):
        return True
    if _OPEN_INITIAL.search(above) and line[0] in "+-":
        return True
    # In a column of names over a column of values, the last name isn't the first value's.
    if _OPEN_VITAL.search(above) and line[0].isdigit() and (VALUE.search(above) or ":" in line):
        return True
    if len(above) < _WRAPS_AFTER or (re.match(r"[^:,.]{1,30}: ", line) and line[0].isupper()):
        return False
    is_a_sentence = words.joining_words(so_far) > 1 or re.search(r"\w\. +[A-Z]", so_far)
    if is_a_sentence and not above.endswith((".", "!", "?", ":")):
        return line[0].islower() or words.joining_words(line) > 0 or not VALUE.search(line)
    is_an_open_list = re.match(r"[A-Za-z ]+: [^:]*[,;]", so_far) and not above.endswith(".")
    if above.endswith((",", "-")) or (is_an_open_list and len(above) > 45 and ":" not in line):
        return True
    return bool(_HALF_A_STAT.search(above) or (is_a_sentence and line[0].islower()))


def _is_yaml(lines: list[str]) -> bool:
    """As Obsidian keeps a note's properties, and its Fantasy Statblocks keeps a monster."""
    first = next((line.strip() for line in lines if line.strip()), "")
    nested = any(line.lstrip().startswith("- name:") for line in lines)
    return nested or (
        first in ("---", "```statblock", "```yaml") and any(map(_KEY.fullmatch, lines))
    )


def _from_yaml(lines: list[str], found: Reading) -> list[str]:
    """Each key at the margin, with what is nested under it. Any text after it is left as it is."""
    kept: list[str] = []
    sections: list[list[str]] = []
    for line in lines:
        is_nested = line.startswith((" ", "- ")) and sections and _KEY.fullmatch(sections[-1][0])
        if is_nested:
            sections[-1].append(line.replace('"', "").strip())
        else:
            sections.append([line.replace('"', "").rstrip()])
    for first, *nested in sections:
        match = _KEY.fullmatch(first)
        if not match:
            kept.append(first)
            continue
        own = _under(match["key"], (match["value"] or "").strip("'|>"), nested)
        kept += [each for line in own for each in ("", line, "")]
        if not own:
            found.skipped.append(" ".join([first, *nested]))
    return kept


def _under(key: str, value: str, nested: list[str]) -> list[str]:
    line = f"{key}: {value}"
    if key.endswith("stats") and (scores := _SCORES.fullmatch(value)):
        pairs = zip(words.ABILITIES, scores[1].split(","), strict=True)
        return [", ".join(f"{name} {score}" for name, score in pairs)]
    if value:
        is_a_stat = re.match("[-+d]?[0-9]", value) and key not in _NOT_ITS_OWN
        return [line] if is_a_stat or words.heads_a_list(line) else []
    text = " ".join(nested)
    if "- name:" in text:
        # An action becomes `Name. Text`, as a book would print it.
        actions = [each.strip().replace(" desc:", ".") for each in text.split("- name:")]
        return list(filter(attacks.is_one, actions))
    if "- [" in text:
        labelled = (each.strip("-[] ").replace(", ", ": ", 1) for each in nested)
        return list(filter(words.heads_a_list, labelled))
    if re.fullmatch(words.ATTACKS, key):
        return [f"{key}: {', '.join(each.removeprefix('- ') for each in nested)}"]
    if key == "saves" or re.search("stat|score|skill|attribute|characteristic", key):
        stats = ", ".join(each.removeprefix("- ").replace("'", "") for each in nested)
        return [f"Saves {stats}" if key == "saves" else stats]
    return []
