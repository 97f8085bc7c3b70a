// Follows the watch server's events. This is how an edit made in a text editor reaches the page.
import { project, refresh, renewToken } from "./api.js";
import { connection, memory, redraw, route, update } from "./state.js";

const RETRY_MS = 700;
// Views wait for a lull, so that they take no time from a swap. A build that ends sooner is never shown as running.
const LULL_MS = 250;
const LONGEST_SWAP_MS = 1500;
const timers = new Map();
const swapping = new Set();

function refreshSoon(game) {
  clearTimeout(timers.get(game));
  timers.set(game, setTimeout(refresh, swapping.has(game) ? LONGEST_SWAP_MS : LULL_MS, game));
}

export const progressOf = (game) => memory("progress", { layer: -1, swapSeconds: null }, game);

const handlers = {
  GameAdded: ({ game }) => refresh(game),
  GameRemoved: ({ game }) => refresh(game),
  Building({ game }) {
    clearTimeout(timers.get(game));
    timers.set(
      game,
      setTimeout(() => update(project(game) ?? {}, { status: "building" }), LULL_MS),
    );
  },
  Layer: ({ game, layer }) => update(progressOf(game), { layer }),
  NewPack: ({ game }) =>
    game === route.game && document.querySelector(".game-frame:not(.out-of-sight)") && swapping.add(game),
  Finished({ game }) {
    refreshSoon(game);
    swapping.delete(game);
  },
  BrowserFailed: ({ game }) => refreshSoon(game),
  Playing({ game, seconds }) {
    swapping.delete(game);
    refreshSoon(game);
    Object.assign(progressOf(game), { swapSeconds: seconds, swappedAt: performance.now() });
  },
  JobChanged({ game, job }) {
    const shown = project(game);
    if (shown?.job?.started !== job.started || shown.job.state !== job.state || shown.job.step !== job.step)
      refresh(game);
    if (shown) update(shown, { job });
  },
};

export function listen() {
  const socket = new WebSocket(`ws://${location.host}/events`);
  socket.onopen = async () => {
    if (!connection.isUp) await renewToken();
    connection.isUp = true;
    refresh();
  };
  socket.onmessage = ({ data }) => {
    const event = JSON.parse(data);
    handlers[event.type]?.(event);
  };
  socket.onclose = () => {
    connection.isUp = false;
    redraw();
    setTimeout(listen, RETRY_MS);
  };
}
