// What opens over the page: the steps, an export and a link.

import { element } from "./results.js";

const FILE_NAMES = { python: "program.py", cpp: "program.cpp" };
const LABEL_PAUSE = 1500; // milliseconds for which a button says that it has copied

// The frame is sandboxed, so the viewer can reach neither this page nor the saved work.
export function showSteps(html) {
  const dialog = element("steps-dialog");
  const frame = dialog.querySelector("iframe");
  frame.onload = () => dialog.open && frame.focus();
  dialog.onclose = () => (frame.srcdoc = "");
  dialog.showModal();
  frame.srcdoc = html;
}

// `exported` gives the engine's answer for a language.
export function showExport(exported) {
  const [code, choice] = [element("code"), element("language")];
  const show = (text, isCode) => {
    code.textContent = text;
    element("copy").disabled = element("download").disabled = !isCode;
  };
  let latest;
  choice.onchange = async () => {
    show("Exporting…", false);
    const asked = (latest = exported(choice.value));
    const answer = await asked;
    if (asked === latest) show(answer.code ?? answer.problems.map(({ text }) => text).join("\n\n"), "code" in answer);
  };
  element("copy").onclick = ({ target }) => copy(target, code.textContent, () => getSelection().selectAllChildren(code));
  element("download").onclick = () => {
    const href = URL.createObjectURL(new Blob([code.textContent], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: FILE_NAMES[choice.value] }).click();
  };
  element("export-dialog").showModal();
  choice.onchange();
}

export function showLink(link) {
  const field = element("link");
  field.value = link;
  field.onfocus = () => field.select();
  element("copy-link").onclick = ({ target }) => copy(target, link, () => field.focus());
  element("share-dialog").showModal();
}

// A page that came by plain HTTP from another machine has no clipboard, so the text is selected.
async function copy(button, text, select) {
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  } catch {
    select();
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), LABEL_PAUSE);
}
