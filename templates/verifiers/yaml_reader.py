"""Reads YAML in block and flow style. Anchors, tags and several documents are refused."""

import json
import re
from typing import Any


class YamlReader:
    """Raises ValueError for what it cannot read."""

    QUOTED = r"\x22(?:\\.|[^\x22\\])*\x22|'(?:''|[^'])*'"

    def __init__(self, text: str) -> None:
        self.lines = re.sub(r"\A((?:\s*#.*\n)*\s*)---(?=\s)|\n\.\.\.\s*\Z", r"\1", text).split("\n")
        self.at = 0

    def document(self) -> Any:
        value = self.block(0)
        if self.indent() >= 0:
            raise ValueError(f"line {self.at + 1} is out of place")
        return value

    def indent(self) -> int:
        """Moves to the next line that says something. At the end, gives -1."""
        while self.at < len(self.lines):
            line = self.lines[self.at]
            if line.strip() and not line.lstrip().startswith("#"):
                return len(line) - len(line.lstrip(" "))
            self.at += 1
        return -1

    def starts_item(self, indent: int) -> bool:
        return self.indent() == indent and self.lines[self.at].split()[0] == "-"

    def key(self) -> Any:
        return re.match(rf" *({self.QUOTED}|[^\s\[{{\"'#](?:(?! #).)*?) *:(?:\s+|$)", self.lines[self.at])

    def block(self, least: int) -> Any:
        indent = self.indent()
        if indent < least:
            return None
        if self.starts_item(indent):
            items = []
            while self.starts_item(indent):
                self.lines[self.at] = self.lines[self.at].replace("-", " ", 1)
                items.append(self.block(indent + 1))
            return items
        if not self.key():
            return self.inline(self.lines[self.at].strip(), least)
        pairs = []
        while self.indent() == indent and (key := self.key()):
            rest = self.lines[self.at][key.end() :]
            if rest and not rest.startswith("#"):
                value = self.inline(rest, indent + 1)
            else:
                self.at += 1
                value = self.block(indent if self.starts_item(indent) else indent + 1)
            pairs.append((self.string(key[1]), value))
        return unique_keys(pairs)

    def inline(self, first: str, least: int) -> Any:
        """A value that starts on this line, and goes on over those that are indented enough."""
        self.at += 1
        lines = [first]
        for line in self.lines[self.at :]:
            if line[:least].strip() and not (first[0] in "[{" and line.strip()[0] in "]}"):
                break
            lines.append(line.strip())
            self.at += 1
        if first[0] in "|>":
            return ("\n" if first[0] == "|" else " ").join(lines[1:]).strip()
        if first[0] not in "[{\"'":
            plain = " ".join(filter(None, (re.sub(r"(^|\s)#.*", "", line).strip() for line in lines)))
            if ": " in plain:
                raise ValueError(f"a colon is out of place in {plain!r}")
            return self.scalar(plain)
        token = rf"{self.QUOTED}|#.*|[\[\]{{}},:]|(?:[^\s\[\]{{}},:]|:(?![\s,\]}}])| +(?=[^\s#\[\]{{}},:]))+"
        tokens = [each for each in re.findall(rf"\s*({token})", "\n".join(lines)) if each[0] != "#"]
        tokens = ["", *reversed(tokens)]
        value = self.flow(tokens)
        if tokens != [""]:
            raise ValueError(f"text is out of place after {first!r}")
        return value

    def flow(self, tokens: list[str]) -> Any:
        """Takes one value from the end of the tokens, which start with an empty one."""
        token = tokens.pop()
        if token in ("", "]", "}", ",", ":"):
            raise ValueError("a value is missing")
        if token not in ("[", "{"):
            return self.scalar(token)
        close, items = "]" if token == "[" else "}", []
        while tokens[-1] != close:
            if token == "[":
                items.append(self.flow(tokens))
            elif len(tokens) > 2 and tokens[-2] == ":":
                key, _ = tokens.pop(), tokens.pop()
                items.append((self.string(key), self.flow(tokens)))
            else:
                raise ValueError("a key is missing")
            if tokens[-1] != close and tokens.pop() != ",":
                raise ValueError("a comma or a bracket is missing")
        tokens.pop()
        return items if token == "[" else unique_keys(items)

    def scalar(self, text: str) -> Any:
        if text.lower() in ("null", "~", "true", "false"):
            return {"true": True, "false": False}.get(text.lower())
        if re.fullmatch(r"[-+]?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?", text):
            return json.loads(text.lstrip("+"))
        return self.string(text)

    def string(self, text: str) -> str:
        if text[0] in "&*!\"'" and not re.fullmatch(self.QUOTED, text):
            raise ValueError(f"cannot read {text!r}")
        text = text.replace("\n", " ")
        if text.startswith(chr(34)):
            return str(json.loads(text, strict=False))
        return text[1:-1].replace("''", "'") if text[0] == "'" else text


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) < len(pairs):
        raise ValueError("a key is given twice")
    return result
