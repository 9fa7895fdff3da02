// One Python, with gridlang in it. The first message brings its files; each later one is a request.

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
  service.start(pyodide.FS.readFile("tables.json", { encoding: "utf8" }));
  return service.answer;
}

const send = (kind, text) => postMessage({ printed: [kind, text] });
let answer;

onmessage = async ({ data }) => {
  try {
    if (answer) return postMessage({ answer: answer(data, send) });
    answer = await start(data);
    postMessage({ answer: "{}" });
  } catch (failure) {
    postMessage({ failure: String(failure.message ?? failure) });
  }
};
