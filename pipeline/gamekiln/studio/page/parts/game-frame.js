// The running game. Its frame stays in the page while other desks are open, held still, so that play goes on later.
import { project } from "../core/api.js";
import { h } from "../core/dom.js";
import { progressOf } from "../core/events.js";
import { lendWords } from "../core/plain.js";
import { memory, route, update } from "../core/state.js";
import { duration } from "../core/words.js";
import { iconButton } from "./common.js";
import { holdable } from "./holding.js";
import { selection } from "./inspector.js";
import { jobPanel } from "./job.js";
import { icon } from "./pixels.js";

const HOW = "Click to play. Right-click anything to change it.";

const play = () =>
  memory("game frame", { wasShown: false, isHeld: false, isMuted: false, picked: null, hold: null, startedAt: Infinity });

export function gameFrame(isShown) {
  const state = play();
  state.wasShown ||= isShown;
  if (!state.wasShown) return null;
  const url = `/games/${encodeURIComponent(route.game)}/`;
  const { swapSeconds, swappedAt } = progressOf(route.game);
  // A save from before the engine had started waited for the engine, which says nothing about swaps.
  const wasSwapped = swapSeconds !== null && swappedAt - swapSeconds * 1000 > state.startedAt;
  const frame = {
    src: url,
    title: `${project().title}, running`,
    allow: "autoplay; gamepad; fullscreen",
    onload: (event) => attach(event.target.contentWindow, state),
    after(element) {
      lendWords(element);
      state.hold?.({ isStill: state.isHeld || !isShown, isMuted: state.isMuted });
    },
  };
  return h(
    "section.game-frame",
    { key: `frame ${route.game}`, class: isShown ? null : "out-of-sight", inert: !isShown, "aria-label": "The game" },
    isShown && isBeingMade(project().job) && jobPanel(),
    h(
      ".cabinet",
      h(
        ".screen",
        h("iframe", frame),
        state.isHeld && marker(state.picked),
        state.isHeld && h("p.held", icon("pause"), "Held still. Click the game to play on."),
      ),
    ),
    h(
      "footer",
      h("p", { title: HOW }, icon("pointer"), h("span", HOW)),
      wasSwapped && h("span.swap", `Swapped in ${duration(swapSeconds)}`),
      iconButton(state.isHeld ? "play" : "pause", state.isHeld ? "Play on" : "Hold still", () =>
        update(state, { isHeld: !state.isHeld, picked: null }),
      ),
      iconButton(state.isMuted ? "mute" : "sound", "Mute", () => update(state, { isMuted: !state.isMuted }), {
        "aria-pressed": state.isMuted,
      }),
      iconButton("restart", "Start over", startOver),
      h(
        "a.button.icon-only",
        { href: url, target: "_blank", title: "Open in its own tab", "aria-label": "Open in its own tab" },
        icon("popout"),
      ),
    ),
  );
}

// A first build that failed shows its errors over the game instead.
const isBeingMade = (job) => job?.steps[0] === "build" && !(job.state === "failed" && job.step === 0);

export function focusGame() {
  update(play(), { isHeld: false });
  document.querySelector(".game-frame iframe")?.contentDocument.querySelector("canvas")?.focus();
}

function startOver() {
  update(play(), { isHeld: false });
  const frame = document.querySelector(".game-frame iframe");
  // The keys go to the game, or Enter, meant for its title screen, would press this button again.
  frame.addEventListener("load", focusGame, { once: true });
  frame.focus();
  frame.contentWindow.location.reload();
}

function marker(picked) {
  if (!picked) return null;
  const [left, top, width, height] = picked.box.map((fraction) => `${fraction * 100}%`);
  return h(".marker", { style: { left, top, width, height } }, h("span", picked.entity));
}

function attach(view, state) {
  if (!view.gamekiln) return; // The server was away, so this is the browser's own error page.
  const before = (type, handle) => view.addEventListener(type, handle, { capture: true });
  before("contextmenu", (event) => {
    event.preventDefault();
    const picked = view.gamekiln.entityAt(event.clientX, event.clientY);
    update(selection(), { entity: picked?.entity ?? null });
    update(state, { picked, isHeld: picked !== null });
    if (picked) setTimeout(() => document.getElementById("say")?.focus());
  });
  before("pointerdown", (event) => event.button === 0 && update(state, { isHeld: false }));
  // The engine would keep every key, and with Tab the keyboard's only way out. The studio's own are passed up.
  before("keydown", (event) => {
    if (event.target.matches("input")) return;
    if (event.key === "Tab") event.stopPropagation();
    else if (/^[1-7/?]$/.test(event.key) && !dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
  });
  view.addEventListener("gamekiln:playing", () => (state.startedAt = performance.now()), { once: true });
  view.addEventListener("gamekiln:playing", () => state.isHeld && update(state, { isHeld: false }));
  update(state, { hold: holdable(view) });
}
