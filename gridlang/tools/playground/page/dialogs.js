// What opens over the page. Escape, Back and its button close each, and the focus goes back.

import { element, made } from "./dom.js";

const FILE_NAMES = { python: "program.py", cpp: "program.cpp" };
const LABEL_PAUSE = 1500; // milliseconds for which a button says that it has copied

// An open dialog has an entry in the tab's history, which is taken out again when it closes.
let leaving = Promise.resolve();

addEventListener("popstate", () => history.state?.dialog || document.querySelector("dialog[open]")?.close());
if (history.state?.dialog) history.replaceState(null, ""); // the page was reloaded

async function open(id, opener = document.activeElement, onClose = () => {}) {
  await leaving;
  if (document.querySelector("dialog[open]")) return;
  element(id).onclose = () => {
    onClose();
    opener.focus();
    if (!history.state?.dialog) return;
    leaving = new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
    history.back();
  };
  history.pushState({ dialog: id }, "");
  element(id).showModal();
}

// Keys in a frame do not reach this page, so the viewer is given a script that passes Escape on. It
// also drops the viewer's advice on the options of `gridlang trace`.
const BRIDGE = String.raw`<script>
addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && !target.matches("input:not([type=range])")) parent.postMessage("close", "*");
});
for (const note of document.querySelectorAll("#notice")) note.textContent = note.textContent.replace(/[^.]*--[^.]*\./, "");
</script>`;

// The frame is sandboxed, so the viewer can reach neither this page nor the saved work. It is new
// each time, since a second page in one frame would be a second entry in the history.
export async function showSteps(html, opener, { text = "", isError = false, onLonger = null }) {
  const dialog = element("steps-dialog");
  const frame = made("iframe", { title: "The steps of the run", sandbox: "allow-scripts", srcdoc: html + BRIDGE });
  frame.onload = () => frame.focus();
  onmessage = ({ source, data }) => source === frame.contentWindow && data === "close" && dialog.close();
  Object.assign(element("steps-note"), { textContent: text, className: isError ? "error" : "" });
  Object.assign(element("steps-longer"), { hidden: !onLonger, onclick: () => (dialog.close(), onLonger()) });
  await open(dialog.id, opener, () => frame.remove());
  if (dialog.open) dialog.append(frame);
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
    element("cpp-note").hidden = choice.value !== "cpp";
    const asked = (latest = exported(choice.value));
    const answer = await asked;
    if (asked === latest) show(answer.code ?? answer.problems.map(({ text }) => text).join("\n\n"), "code" in answer);
  };
  element("copy").onclick = ({ target }) => copy(target, code.textContent, () => getSelection().selectAllChildren(code));
  element("download").onclick = () => {
    const href = URL.createObjectURL(new Blob([code.textContent], { type: "application/octet-stream" }));
    made("a", { href, download: FILE_NAMES[choice.value] }).click();
  };
  open("export-dialog");
  choice.onchange();
}

export function showLink(link) {
  const field = element("link");
  field.value = link;
  field.onfocus = () => field.select();
  element("copy-link").onclick = ({ target }) => copy(target, link, () => field.focus());
  open("share-dialog");
}

export async function showExplanation(coming) {
  element("explained").replaceChildren(made("p", {}, "Looking it up…"));
  open("explain-dialog");
  element("explained").replaceChildren(await coming);
}

export function showVersions(versions, onRestore) {
  const items = versions.map((version) => {
    const onclick = () => (element("versions-dialog").close(), onRestore(version));
    const label = `The ${version.field}, until ${new Date(version.time).toLocaleString()}`;
    return made("article", {}, made("h3", {}, label, made("button", { onclick }, "Restore")), made("pre", {}, version.text));
  });
  const none = made("p", {}, "There are none yet. One is kept whenever an edit takes much away.");
  element("version-list").replaceChildren(...(items.length ? items : [none]));
  open("versions-dialog");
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
