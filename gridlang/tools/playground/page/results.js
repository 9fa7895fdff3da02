// The output pane. All that comes from a program goes in as text, or as an image.

export const element = (id) => document.getElementById(id);

let waiting = []; // runs of printed text, each with its kind, until the next frame

export function clearResults(status) {
  waiting = [];
  element("output").replaceChildren();
  element("problems").replaceChildren();
  element("grid").hidden = element("longer").hidden = true;
  setStatus(status);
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
  for (const { kind, text } of waiting.splice(0)) {
    element("output").append(Object.assign(document.createElement("span"), { className: kind, textContent: text }));
  }
}

export function showProblems(problems, onChoose) {
  const shown = problems.map((problem) => {
    const block = document.createElement("pre");
    return Object.assign(block, { className: problem.severity, textContent: problem.text, onclick: () => onChoose(problem) });
  });
  element("problems").replaceChildren(...shown);
}

export function showGrid({ size, svg }) {
  const figure = element("grid");
  figure.querySelector("figcaption").textContent = `The grid at the end, ${size}`;
  figure.querySelector("img").src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  figure.hidden = false;
}
