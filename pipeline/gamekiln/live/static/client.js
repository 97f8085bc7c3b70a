// The tab's end of `doit watch`. The server's end is tab.py.
"use strict";
(() => {
  const page = gamekilnPage;
  const RETRY_MS = 400;
  const LOG_DELAY_MS = 200;
  const MOST_LOG_LINES = 200;
  const keptPlay = `gamekiln-play-${page.config.game}`;
  const keptRecording = `gamekiln-recording-${page.config.game}`;

  let socket = null;
  let holding = { build: null, files: null };
  let log = [];
  // One thing at a time, so that a swap never overtakes the start.
  let turn = Promise.resolve();
  const inTurn = (work) => (turn = turn.then(work).catch(console.error));

  // The engine loads while the first build is still being made.
  let supply;
  const started = page.start(new Promise((resolve) => (supply = resolve)), page.engineUrl, {
    canvasResizePolicy: 0, // The toolbar sizes the canvas.
    onPrint: (line) => (console.log(line), line.startsWith("GAMEKILN ") && report(line)),
    onPrintError: (line) => (console.error(line), report(line)),
  });
  started.catch(page.fail);

  const handlers = {
    async start({ build, title, files }, pack) {
      holding = { build, files };
      document.title = document.querySelector("#cover h1").textContent = title;
      supply({ build, pack });
      try {
        await started;
        resumePlay();
      } catch (error) {
        report(`ERROR: ${error.message}`);
        return send({ type: "failed" });
      }
      nowPlaying(build);
    },
    async swap({ build, files, resources }, pack) {
      sendLog(); // Or the old build's errors would be laid at the new one's door.
      let taken;
      try {
        taken = gamekilnSwap.apply(await started, pack, files, resources);
      } catch (error) {
        console.warn("The swap failed, so the page reloads.", error);
        return handlers.reload();
      }
      for (const [path, checksum] of Object.entries(files)) {
        if (checksum === null) delete holding.files[path];
        else holding.files[path] = checksum;
      }
      holding.build = build;
      if (!taken) return send({ type: "refused" });
      page.build = build;
      nowPlaying(build);
    },
    problems({ problems, checks }) {
      gamekilnOverlay.show(problems, page.build !== null);
      gamekilnOverlay.showChecks(checks);
    },
    reload() {
      try {
        const play = gamekilnSwap.snapshot();
        if (play) sessionStorage.setItem(keptPlay, play);
        // Apart and last, since a long one may not fit.
        if (play) sessionStorage.setItem(keptRecording, gamekilnKeep.save());
      } finally {
        socket.onclose = null;
        location.reload();
      }
    },
  };

  function resumePlay() {
    const [play, recording] = [keptPlay, keptRecording].map(takeStored);
    if (recording) gamekilnKeep.restore(recording);
    if (play) gamekilnSwap.restore(play);
  }

  function takeStored(key) {
    try {
      const stored = sessionStorage.getItem(key);
      sessionStorage.removeItem(key);
      return stored;
    } catch {
      return null; // Storage is turned off, so play starts over.
    }
  }

  function nowPlaying(build) {
    send({ type: "playing" });
    dispatchEvent(new CustomEvent("gamekiln:playing", { detail: { build } }));
  }

  function report(line) {
    if (log.length === 0) setTimeout(sendLog, LOG_DELAY_MS);
    if (log.length < MOST_LOG_LINES) log.push(String(line).slice(0, 2000));
  }

  function sendLog() {
    if (log.length > 0) send({ type: "log", build: holding.build, text: log.splice(0).join("\n") });
  }

  function send(message) {
    if (socket?.greeted && socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  // A message with a pack is binary: the length of its JSON, the JSON, the pack.
  function receive(data) {
    if (typeof data === "string") {
      const message = JSON.parse(data);
      return handlers[message.type](message);
    }
    const end = 4 + new DataView(data).getUint32(0, true);
    const message = JSON.parse(new TextDecoder().decode(data.slice(4, end)));
    return handlers[message.type](message, data.slice(end));
  }

  function connect() {
    const url = new URL("live", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const opened = (socket = Object.assign(new WebSocket(url), { binaryType: "arraybuffer" }));
    opened.onopen = () => {
      gamekilnOverlay.showConnected(true);
      inTurn(() => {
        opened.greeted = true;
        opened.send(JSON.stringify({ type: "hello", page: page.config.version, ...holding }));
      });
    };
    opened.onmessage = ({ data }) => inTurn(() => receive(data));
    opened.onclose = () => {
      gamekilnOverlay.showConnected(false);
      setTimeout(connect, RETRY_MS);
    };
  }

  addEventListener("error", (event) => report(`ERROR: ${event.message}`));
  window.gamekiln.entityAt = gamekilnSwap.entityAt;
  page.say("Building");
  connect();
})();
