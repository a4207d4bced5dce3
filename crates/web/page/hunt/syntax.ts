// What makes the editor one for code.

import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { cpp, java } from "@codemirror/legacy-modes/mode/clike";
import { python } from "@codemirror/legacy-modes/mode/python";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

import type { Language } from "../engine/calls";

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.meta], color: "var(--code-keyword)" },
  { tag: [tags.string, tags.character], color: "var(--code-string)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--code-number)" },
  { tag: [tags.typeName, tags.definition(tags.variableName)], color: "var(--code-name)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

export const CODE_EDITING: Extension = [
  syntaxHighlighting(colours),
  bracketMatching(),
  indentOnInput(),
  indentUnit.of("    "),
];

// These modes are a fifth of the size of the full grammars.
const CPP = StreamLanguage.define(cpp);
const JAVA = StreamLanguage.define(java);
const PYTHON = StreamLanguage.define(python);

export function syntaxOf(language: Language): Extension {
  return language === "python" ? PYTHON : language === "java" || language === "kotlin" ? JAVA : CPP;
}
