// The strip that takes the toolbar's place during a rewind. The engine's end is live/rewind.gd.
"use strict";
(() => {
  const { add, button, say, close } = gamekilnToolbar;
  const KEY = "F8";
  const canvas = document.getElementById("canvas");
  const strip = add(document.body, "section", { id: "rewind", hidden: true, ariaLabel: "Rewind" });
  const legend = add(document.body, "div", { id: "captions", role: "status" });
  const scrubber = add(strip, "input", { type: "range", min: 0, ariaLabel: "The moment", title: "The moment (← →)" });
  const when = add(strip, "output");
  const tool = (textContent, key, step, className = "") =>
    add(strip, "button", { textContent, className, title: key, onclick: () => (ask(step), canvas.focus()) });
  const watch = tool("Watch", "Space", "watch");
  const playOn = tool("Play on", "Enter", "play_on", "main");
  tool("Leave", "Esc", "leave");
  const STEPS = { " ": "watch", Enter: "play_on", Escape: "leave", [KEY]: "leave" };
  const MOVES = { ArrowLeft: -1, ArrowRight: 1, PageUp: -8, PageDown: 8, Home: -Infinity, End: Infinity };

  let now = { mode: "off" };
  // Keys that went down since it opened. One that is still held from play means nothing here.
  const pressed = new Set();
  let dragged = null;

  const isOpen = () => now.mode !== "off" && now.mode !== "waiting";
  const ask = (step, more) => show(gamekilnSwap.call({ do: "rewind", step, ...more }) ?? now);

  function open() {
    close();
    pressed.clear();
    ask("open");
    if (!isOpen()) say("Play a little first, and then there is something to rewind.");
    canvas.focus();
  }

  function show(status) {
    now = status;
    strip.hidden = !isOpen();
    document.getElementById("toolbar").inert = isOpen();
    legend.replaceChildren();
    for (const [className, textContent] of captions()) add(legend, "p", { className, textContent });
    if (!isOpen()) return;
    scrubber.max = now.back.length - 1;
    if (dragged === null) scrubber.value = now.chosen;
    const back = now.back[now.chosen];
    const moves = `${back} ${back === 1 ? "move" : "moves"}`;
    scrubber.ariaValueText = `${now.unit === "move" ? moves : `${back.toFixed(1)} s`} back`;
    when.textContent = now.watched && now.mode === "held" ? "Watched to here" : scrubber.ariaValueText;
    watch.textContent = now.mode === "watching" ? "Stop" : "Watch";
    watch.disabled = playOn.disabled = now.gone;
  }

  function captions() {
    if (!isOpen()) return now.mode === "waiting" ? [["", "Press a key or click to play on."]] : [];
    if (now.gone) return [["hint", `The game no longer has the level ${now.level}. Put it back, or leave.`]];
    const before = ["old", caption("Before", now.old)];
    if (now.mode === "trying") return [before, ["new", "Now: …"]];
    if (now.new && now.same) return [before, ["new", "Now: the same"]];
    if (now.new) return [before, ["new", caption("Now", now.new, now.old.died !== null)]];
    if (now.mode === "watching" || now.watched) return [before, ["new", "Now"]];
    return [["new", caption("As you played", now.old)], ["hint", "Change something, and this is played again"]];
  }

  function caption(name, { died, outcome, for: next, score }, hadDied = false) {
    const parts = died !== null ? [`died after ${(died / 60).toFixed(1)} s`] : hadDied ? ["survived"] : [];
    if (outcome) parts.push({ left: `went on to ${next}`, halted: "stopped by an error" }[outcome] ?? outcome);
    if (score) parts.push(`score ${score > 0 ? "+" : "−"}${Math.abs(score)}`);
    return parts.length > 0 ? `${name}: ${parts.join(", ")}` : name;
  }

  // A drag asks faster than the engine can answer, so only the latest place counts.
  function drag(to) {
    if (dragged === null) requestAnimationFrame(() => dragged !== null && seek(dragged, false));
    dragged = to;
  }

  function seek(to, settled) {
    dragged = null;
    ask("seek", { to: Math.max(0, Math.min(to, now.back.length - 1)), settled });
  }

  // The engine hears no key go down meanwhile, but it does hear them come up.
  function onKeyDown(event) {
    // The toolbar hears a key first, and may just have opened this with it.
    if (!isOpen() || event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey) return;
    const isButtons = event.target.tagName === "BUTTON" && (event.key === " " || event.key === "Enter");
    event.stopPropagation();
    if (isButtons || !(event.key in STEPS || event.key in MOVES)) return;
    event.preventDefault();
    if (!event.repeat) pressed.add(event.key);
    if (event.key in MOVES && pressed.has(event.key)) seek(now.chosen + MOVES[event.key], !event.repeat);
    else if (event.key in STEPS && !event.repeat) (ask(STEPS[event.key]), canvas.focus());
  }

  function onKeyUp(event) {
    if (pressed.delete(event.key) && event.key in MOVES && now.mode === "held" && !now.new) seek(now.chosen, true);
  }

  button({ label: "Rewind", icon: "M8 3v10L1 8zM15 3v10L8 8z", title: "Step back and try a change", key: KEY, press: open });
  scrubber.oninput = () => drag(scrubber.valueAsNumber);
  scrubber.onchange = () => seek(scrubber.valueAsNumber, true);
  addEventListener("keydown", onKeyDown, { capture: true });
  addEventListener("keyup", onKeyUp, { capture: true });
  addEventListener("gamekiln:rewind", () => ask("status"));
})();
