// The two editors. They know nothing of the language but what they ask of the engine.

import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  completionStatus,
  moveCompletionSelection,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { bracketMatching, indentService, indentUnit } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { colours } from "./colours.js";
import { Positions } from "./positions.js";

const INDENT = 4;
const OPENS_A_BLOCK = /^(?:[^#"']|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')*:\s*(?:#.*)?$/;

export class Editor {
  constructor(parent, label, onEdit, extensions = []) {
    this.extensions = [
      extensions,
      lineNumbers(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of((update) => update.docChanged && onEdit()),
    ];
    this.view = new EditorView({ parent });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  // Another document, with a history of its own.
  open(doc) {
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
  }

  // An edit that can be undone. The cursor stays on its line.
  replace(insert) {
    const { doc, selection } = this.view.state;
    const next = this.view.state.toText(insert);
    const line = next.line(Math.min(doc.lineAt(selection.main.head).number, next.lines));
    this.view.dispatch({ changes: { from: 0, to: doc.length, insert }, selection: { anchor: line.to } });
  }

  mark(problems) {
    const positions = problems.length && new Positions(this.text);
    const marks = problems.map(({ span, severity, message }) => ({ ...positions.range(span), severity, message }));
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  goTo(span) {
    const { from, to } = new Positions(this.text).range(span);
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.view.focus();
  }
}

export const forInput = [placeholder("What the program reads")];

export function forProgram(engine) {
  return [
    colours,
    EditorView.lineWrapping,
    placeholder("new grid 3 by 4 filled 0"),
    indentUnit.of(" ".repeat(INDENT)),
    indentService.of(indentation),
    bracketMatching(),
    closeBrackets(),
    // Any word may be a variable, so Enter takes no completion until one is chosen.
    autocompletion({ override: [(context) => completions(engine, context)], icons: false, selectOnOpen: false }),
    hoverTooltip((view, position) => explanation(engine, view, position), { hideOnChange: true }),
    keymap.of([
      ...closeBracketsKeymap,
      { key: "Tab", run: (view) => takeCompletion(view) || indentMore(view), shift: indentLess },
    ]),
  ];
}

// A list that is still on its way, or has only just opened, takes no key; Tab must not indent then.
function takeCompletion(view) {
  if (completionStatus(view.state) === null) return false;
  if (!acceptCompletion(view) && moveCompletionSelection(true)(view)) acceptCompletion(view);
  return true;
}

function indentation(context, position) {
  const { text } = context.lineAt(position, -1);
  return context.lineIndent(position, -1) + (OPENS_A_BLOCK.test(text) ? INDENT : 0);
}

// The engine's answer about one place. Help that fails is just not shown; the check tells why.
async function askAt(engine, action, state, position) {
  const program = state.doc.toString();
  const positions = new Positions(program);
  const answer = await engine.ask({ action, program, offset: positions.offset(position) }).catch(() => ({}));
  return { ...answer, positions };
}

async function completions(engine, context) {
  if (!context.explicit && !context.matchBefore(/[A-Za-z_.]\w*/)) return null;
  const { completions, positions } = await askAt(engine, "complete", context.state, context.pos);
  if (!completions?.length) return null;
  const options = completions.map(({ text, detail }) => ({ label: text, detail }));
  return { from: positions.position(completions[0].start), options, filter: false };
}

async function explanation(engine, view, position) {
  const { span, markdown, positions } = await askAt(engine, "explain", view.state, position);
  if (!span) return null;
  const { from, to } = positions.range(span);
  return { pos: from, end: to, create: () => ({ dom: rendered(markdown) }) };
}

// Of Markdown, an explanation has only fenced code, code in a line, and rules.
function rendered(markdown) {
  const made = (tag, ...children) => {
    const element = document.createElement(tag);
    element.append(...children);
    return element;
  };
  const paragraph = (text) => made("p", ...text.split("`").map((piece, n) => (n % 2 ? made("code", piece) : piece)));
  const parts = markdown.split(/^(`{3,})\w*\n([^]*?)\n\1$/m).flatMap((part, n) => {
    if (n % 3) return n % 3 === 2 ? [made("pre", part)] : [];
    const texts = part.split("\n\n").map((text) => text.trim());
    return texts.filter(Boolean).map((text) => (text === "---" ? made("hr") : paragraph(text)));
  });
  return Object.assign(made("div", ...parts), { className: "explanation" });
}
