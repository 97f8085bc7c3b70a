// Starts the engine. `window.gamekiln` is public; `gamekilnPage` is shared with the engine and the page's own scripts.
"use strict";
window.gamekilnPage = (() => {
  const config = JSON.parse(document.getElementById("config").textContent);
  const canvas = document.getElementById("canvas");
  const cover = document.getElementById("cover");
  const page = { config, build: null, askEngine: null, answer: "null", start, startFromSite, engineUrl, say, fail };

  window.gamekiln = {
    state() {
      if (page.build === null || !page.askEngine) return null;
      page.askEngine();
      return { ...JSON.parse(page.answer), build: page.build };
    },
  };

  function say(text) {
    cover.querySelector("p").textContent = text;
  }

  function fail(error) {
    page.build = null;
    cover.hidden = false;
    cover.className = "failed";
    say(error.message ?? String(error));
  }

  function showProgress(done, total) {
    if (!total || cover.className) return;
    cover.querySelector("progress").value = Math.min(done / total, 1);
    say(done < total ? `${(done / 1e6).toFixed(1)} of ${(total / 1e6).toFixed(1)} MB` : "Starting");
  }

  function engineUrl(name) {
    return `${config.engine}${name}?v=${config.engineVersion}`;
  }

  function loadScript(url) {
    return new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: url, onload: resolve });
      script.onerror = () => reject(new Error("The engine could not be loaded. Check the connection and reload."));
      document.head.append(script);
    });
  }

  // Browsers hide audio worklets from plain-HTTP pages, such as a phone's view of a laptop. The engine needs one only to
  // learn how far a sound has played, so with a stand-in and its older audio driver, everything is still heard.
  function audioArguments() {
    if (!window.AudioContext || "audioWorklet" in AudioContext.prototype) return [];
    Object.defineProperty(AudioContext.prototype, "audioWorklet", { value: { addModule: async () => {} } });
    window.AudioWorkletNode = function (context) {
      const node = context.createGain();
      return Object.assign(node, { port: { postMessage() {} }, parameters: new Map([["reset", node.gain]]) });
    };
    return ["--audio-driver", "ScriptProcessor"];
  }

  // `game` is a promise of {build, pack}, and `locate` gives the URL of one of the engine's files.
  async function start(game, locate = engineUrl, options = {}) {
    game.catch(() => {}); // Reported below, once it is awaited.
    await loadScript(locate("index.js"));
    if (!window.WebAssembly || !Engine.isWebGLAvailable(2)) {
      throw new Error("This game needs WebGL 2. Turn on graphics acceleration, or try another browser.");
    }
    const createModule = Godot;
    Godot = (module) => createModule({ ...module, locateFile: (name) => locate(name.replace(/^godot/, "index")) });
    // The engine appends ".wasm" to this. The "#" makes that harmless for a URL of any shape.
    const base = `${locate("index.wasm")}#`;
    const engine = new Engine({
      canvas,
      canvasResizePolicy: 2,
      executable: "index",
      focusCanvas: window === window.top,
      args: ["--main-pack", "index.pck", ...audioArguments()],
      onProgress: showProgress,
      onExit: () => fail("The game has ended. Reload the page to play again."),
      ...options,
    });
    await Promise.all([Engine.load(base, config.engineBytes), initialize(engine, base)]);
    const { build, pack } = await game;
    await engine.preloadFile(pack, "index.pck");
    const title = document.title;
    await engine.start();
    if (!page.askEngine) throw new Error("The game could not start. The browser's console may say why.");
    document.title = title;
    page.build = build;
    cover.hidden = true;
    return engine;
  }

  // The engine's own promise never settles when its code arrives damaged: the failure surfaces only as unhandled.
  function initialize(engine, base) {
    return new Promise((resolve, reject) => {
      const onRejection = (event) => reject(new Error(`The engine could not start: ${event.reason?.message}`));
      addEventListener("unhandledrejection", onRejection);
      engine.init(base).then(resolve, reject).finally(() => removeEventListener("unhandledrejection", onRejection));
    });
  }

  async function fetchGame() {
    const response = await fetch(config.pack);
    if (!response.ok) throw new Error(`The game could not be loaded (index.pck: HTTP ${response.status}).`);
    return { build: config.build, pack: await response.arrayBuffer() };
  }

  function startFromSite() {
    if (location.protocol === "file:") fail("Browsers run this page only from a web server. Try `doit play`.");
    else start(fetchGame()).catch(fail);
  }

  canvas.addEventListener("webglcontextlost", () => fail("The browser stopped the graphics. Reload the page."));
  // Inside a frame the keyboard comes with the first click, and a window that regains focus hands it to the game.
  canvas.addEventListener("pointerdown", () => canvas.focus());
  addEventListener("focus", () => canvas.focus());
  return page;
})();
