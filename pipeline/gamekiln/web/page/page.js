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

  function word(key, values = {}) {
    return config.words[key].replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
  }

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
    const megabytes = { done: (done / 1e6).toFixed(1), total: (total / 1e6).toFixed(1) };
    say(done < total ? word("progress", megabytes) : word("starting"));
  }

  function engineUrl(name) {
    return `${config.engine}${name}?v=${config.engineVersion}`;
  }

  function loadScript(url) {
    return new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: url, onload: resolve });
      script.onerror = () => reject(new Error(word("no_engine")));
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
      throw new Error(word("needs_webgl"));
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
      onExit: () => fail(word("ended")),
      ...options,
    });
    await Promise.all([Engine.load(base, config.engineBytes), initialize(engine, base)]);
    const { build, pack } = await game;
    await engine.preloadFile(pack, "index.pck");
    const title = document.title;
    await engine.start();
    if (!page.askEngine) throw new Error(word("game_failed"));
    document.title = title;
    page.build = build;
    cover.hidden = true;
    return engine;
  }

  // The engine's own promise never settles when its code arrives damaged: the failure surfaces only as unhandled.
  function initialize(engine, base) {
    return new Promise((resolve, reject) => {
      const onRejection = (event) => reject(new Error(word("engine_failed", { reason: `${event.reason?.message}` })));
      addEventListener("unhandledrejection", onRejection);
      engine.init(base).then(resolve, reject).finally(() => removeEventListener("unhandledrejection", onRejection));
    });
  }

  async function fetchGame() {
    const response = await fetch(config.pack);
    if (!response.ok) throw new Error(word("no_game", { reason: `index.pck: HTTP ${response.status}` }));
    return { build: config.build, pack: await response.arrayBuffer() };
  }

  function startFromSite() {
    if (location.protocol === "file:") fail(word("needs_server"));
    else start(fetchGame()).catch(fail);
  }

  canvas.addEventListener("webglcontextlost", () => fail(word("graphics_lost")));
  // Inside a frame the keyboard comes with the first click, and a window that regains focus hands it to the game.
  canvas.addEventListener("pointerdown", () => canvas.focus());
  addEventListener("focus", () => canvas.focus());
  return page;
})();
