// A line after a `:` is indented, and an `else` or an `elif` lines up with its `if` as it is typed.

import { indentOnInput, indentService, indentUnit } from "@codemirror/language";
import { EditorState } from "@codemirror/state";

const INDENT = 4;
const OPENS_A_BLOCK = /^(?:[^#"']|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')*:\s*(?:#.*)?$/;
const JUST_TYPED_A_BRANCH = /^\s*(?:else\s*:|elif[ (])$/;

export const indentation = [
  indentUnit.of(" ".repeat(INDENT)),
  indentService.of((context, position) => (context.simulatedBreak === null ? ofBranch : ofNewLine)(context, position)),
  EditorState.languageData.of(() => [{ indentOnInput: JUST_TYPED_A_BRANCH }]),
  indentOnInput(),
];

function ofNewLine(context, position) {
  const { text } = context.lineAt(position, -1);
  return context.lineIndent(position, -1) + (OPENS_A_BLOCK.test(text) ? INDENT : 0);
}

// That of the nearest `if` that can still take a branch, and lies no deeper than the line does.
function ofBranch(context, position) {
  const { doc } = context.state;
  const line = doc.lineAt(position);
  if (!/^\s*(?:else|elif)\b/.test(line.text)) return null;
  let deepest = context.lineIndent(position);
  for (let number = line.number - 1; number > 0; number--) {
    const { text, from } = doc.line(number);
    const indent = context.lineIndent(from);
    if (indent > deepest || /^\s*(?:[#)\]}]|$)/.test(text)) continue;
    if (/^\s*(?:el)?if\b/.test(text)) return indent;
    deepest = indent - 1;
  }
  return null;
}
