// What the engine says of a word: under the pointer, or at the cursor when it is asked for.

import { hoverTooltip } from "@codemirror/view";
import { made } from "./dom.js";
import { Positions } from "./positions.js";

// The engine's answer about one place in the editor.
export async function askAt(engine, action, state, position) {
  const program = state.doc.toString();
  const positions = new Positions(program);
  return { ...(await engine.ask({ action, program, offset: positions.offset(position) })), positions };
}

export function onHover(engine) {
  const tooltip = async (view, position) => {
    const { span, markdown, positions } = await askAt(engine, "explain", view.state, position);
    if (!span) return null;
    const { from, to } = positions.range(span);
    return { pos: from, end: to, create: () => ({ dom: rendered(markdown) }) };
  };
  return hoverTooltip(tooltip, { hideOnChange: true });
}

export async function explanationAtCursor(engine, state) {
  const { markdown, problems } = await askAt(engine, "explain", state, state.selection.main.from);
  return rendered(markdown ?? problems[0]?.message ?? "Put the cursor on a word of the program, and ask again.");
}

// Of Markdown, an explanation has only fenced code, code in a line, and rules.
function rendered(markdown) {
  const paragraph = (text) => made("p", {}, ...text.split("`").map((piece, n) => (n % 2 ? made("code", {}, piece) : piece)));
  const parts = markdown.split(/^(`{3,})\w*\n([^]*?)\n\1$/m).flatMap((part, n) => {
    if (n % 3) return n % 3 === 2 ? [made("pre", {}, part)] : [];
    const texts = part.split("\n\n").map((text) => text.trim());
    return texts.filter(Boolean).map((text) => (text === "---" ? made("hr") : paragraph(text)));
  });
  return made("div", { className: "explanation" }, ...parts);
}
