// The two editors. They know nothing of the language but what they ask of the engine.
//
// No bracket or quote is closed unasked. That takes a syntax tree to do right in texts and comments.

import { acceptCompletion, autocompletion, completionStatus, moveCompletionSelection } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { colours } from "./colours.js";
import { askAt, onHover } from "./explanations.js";
import { indentation } from "./indentation.js";
import { Positions } from "./positions.js";

const WAY_OUT = 60_000; // milliseconds after Escape in which Tab leaves, unless another key comes first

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
    indentation,
    bracketMatching(),
    // Any word may be a variable, so Enter takes no completion until one is chosen.
    autocompletion({ override: [(context) => completions(engine, context)], icons: false, selectOnOpen: false }),
    onHover(engine),
    keymap.of([{ key: "Tab", run: (view) => takeCompletion(view) || indentMore(view), shift: indentLess }]),
    // CodeMirror's own way out is shut if Escape also closed a list or ended a selection.
    EditorView.domEventObservers({ keyup: ({ key }, view) => key === "Escape" && view.setTabFocusMode(WAY_OUT) }),
    EditorView.contentAttributes.of({ "aria-describedby": "keys" }),
  ];
}

// A list that is still on its way, or has only just opened, takes no key; Tab must not indent then.
function takeCompletion(view) {
  if (completionStatus(view.state) === null) return false;
  if (!acceptCompletion(view) && moveCompletionSelection(true)(view)) acceptCompletion(view);
  return true;
}

async function completions(engine, context) {
  if (!context.explicit && !context.matchBefore(/[A-Za-z_.]\w*/)) return null;
  const { completions, positions } = await askAt(engine, "complete", context.state, context.pos);
  if (!completions?.length) return null;
  const options = completions.map(({ text, detail }) => ({ label: text, detail }));
  return { from: positions.position(completions[0].start), options, filter: false };
}
