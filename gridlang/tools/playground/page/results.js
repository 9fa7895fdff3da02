// The output pane. All that comes from a program goes in as text, or as an image.

import { element, made } from "./dom.js";

let waiting = []; // runs of printed text, each with its kind, until the next frame

export function clearResults(status) {
  waiting = [];
  element("output").replaceChildren();
  element("problems").replaceChildren();
  element("grid").hidden = element("longer").hidden = true;
  element("results").classList.remove("old");
  setStatus(status);
}

// After an edit, a run's output stays to be compared with. Its errors may be mended, so they go.
export function outdateResults() {
  flush();
  const hasOutput = element("output").querySelector(":not(.stored)") || !element("grid").hidden;
  if (!hasOutput) return clearResults("press Run");
  element("problems").replaceChildren();
  element("longer").hidden = true;
  element("results").classList.add("old");
  setStatus("from before your edit");
}

export function setStatus(text) {
  element("status").textContent = text;
}

export function print(kind, text) {
  if (!waiting.length) requestAnimationFrame(flush);
  if (waiting.at(-1)?.kind === kind) waiting.at(-1).text += text;
  else waiting.push({ kind, text });
}

export function flush() {
  for (const { kind, text } of waiting.splice(0)) element("output").append(made("span", { className: kind }, text));
}

// A button that leads to a problem's place, if it has one.
export function problemButton(problem, text, editors) {
  const { file, span, severity } = problem;
  return made("button", { className: `problem ${severity}`, onclick: () => editors[file]?.goTo(span) }, text);
}

export function showProblems(problems, editors) {
  element("problems").replaceChildren(...problems.map((problem) => problemButton(problem, problem.text, editors)));
}

export function showGrid({ size, svg }) {
  const figure = element("grid");
  figure.querySelector("figcaption").textContent = `The grid at the end, ${size}`;
  figure.querySelector("img").src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  figure.hidden = false;
}
