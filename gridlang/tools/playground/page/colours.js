// Colours come in two layers. The highlighter's patterns guess as each key is pressed, and what the
// parser made of each word is laid over that when a check comes back.

import { Prec, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, MatchDecorator, ViewPlugin } from "@codemirror/view";
import { COLOUR_RULES } from "./settings.js";

const mark = (kind) => Decoration.mark({ class: `word is-${kind}` });

const guesser = new MatchDecorator({
  regexp: new RegExp(COLOUR_RULES.map(([, pattern], n) => `(?<rule${n}>${pattern})`).join("|"), "g"),
  decoration: ({ groups }) => mark(COLOUR_RULES.find((_, n) => groups[`rule${n}`] !== undefined)[0]),
});

const guessed = ViewPlugin.define(
  (view) => ({
    marks: guesser.createDeco(view),
    update(change) {
      this.marks = guesser.updateDeco(change, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

const setParsed = StateEffect.define();

const parsed = StateField.define({
  create: () => Decoration.none,
  update(marks, { changes, effects, newDoc }) {
    marks = marks.map(changes);
    changes.iterChangedRanges((_from, _to, from, to) => {
      const edited = { filterFrom: newDoc.lineAt(from).from, filterTo: newDoc.lineAt(to).to };
      marks = marks.update({ ...edited, filter: () => false });
    });
    return effects.find((effect) => effect.is(setParsed))?.value ?? marks;
  },
  provide: (field) => EditorView.decorations.from(field),
});

export const colours = [Prec.high(parsed), guessed];

export function showColours(view, words, positions) {
  const marks = words.map(([start, end, kind]) =>
    mark(kind).range(positions.position(start), positions.position(end)),
  );
  view.dispatch({ effects: setParsed.of(Decoration.set(marks, true)) });
}
