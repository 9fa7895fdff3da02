// One Python, with gridlang in it. The first message brings its files; each later one is a request.

const SIGINT = 2;
const TICK = 50; // milliseconds

// Python keeps reading item 0 of its interrupt buffer for a signal, and then writes 0 there. Another
// thread could write one only with headers that a static host does not send, so this is a clock.
let nextTick = 0;
const ticking = {
  get 0() {
    if (Date.now() < nextTick) return 0;
    nextTick = Date.now() + TICK;
    return SIGINT;
  },
  set 0(_) {},
};

async function start(files) {
  // Pyodide fetches its parts by name. They come from memory, so a new worker needs no network.
  self.fetch = async (address) => new Response(files[String(address).split("/").pop()]);
  const load = (name) => import(URL.createObjectURL(files[name]));
  const { loadPyodide } = await load("pyodide.mjs");
  const pyodide = await loadPyodide({
    indexURL: "memory://pyodide/",
    createPyodideModule: (await load("pyodide.asm.mjs")).default,
    env: { GRIDLANG_BACKEND: "python", PYTHONDONTWRITEBYTECODE: "1" },
  });
  pyodide.unpackArchive(await files["gridlang.zip"].arrayBuffer(), "zip");
  const service = pyodide.pyimport("gridlang.tools.playground.service");
  service.start();
  return (request) => service.answer(request, send, (isOn) => pyodide.setInterruptBuffer(isOn ? ticking : undefined));
}

const send = (kind, text) => postMessage({ printed: [kind, text] });
let answer;

onmessage = async ({ data }) => {
  try {
    if (answer) return postMessage({ answer: answer(data) });
    answer = await start(data);
    postMessage({ answer: "{}" });
  } catch (failure) {
    postMessage({ failure: String(failure.message ?? failure) });
  }
};
