// Talks to the server. Views are cached until something changes; edits go one at a time, in order.
import { afterAsking } from "./question.js";
import { redraw, route } from "./state.js";

export const WORKSPACE = "/api/workspace";
export const OFFLINE = { severity: "error", message: "The studio is not running.", hint: "Start it again." };
const RETRY_MS = 700;

const tokenOf = (page) => page.querySelector("meta[name=gamekiln-token]").content;
const views = new Map();
const saidOffline = []; // The lists of problems that say so.
const listeners = [];
let gesture = 0;
let token = tokenOf(document);
let edits = Promise.resolve();
let editsUnderWay = 0;
let editsBegun = 0;
let isViewPutOff = false;

export function gameUrl(path, game = route.game) {
  return `/api/games/${encodeURIComponent(game)}/${path}`;
}

// A restarted server has a new token.
export async function renewToken() {
  const text = await (await fetch("/")).text();
  token = tokenOf(new DOMParser().parseFromString(text, "text/html"));
  for (const problems of saidOffline.splice(0)) problems.length = 0;
}

// Until the next one, changes to the same value are one step of the history.
export const beginGesture = () => (gesture = Math.random());
// `listener(game, path, answer)` hears of each edit that is stored.
export const onStored = (listener) => listeners.push(listener);
export const afterEdits = () => edits;

// {data, problems}: the last answer, with a request for a new one if that is out of date.
export function view(url) {
  if (!views.has(url)) views.set(url, { data: null, problems: [], isStale: true, isLoading: false, asOf: -1 });
  const entry = views.get(url);
  if (entry.isStale && !entry.isLoading) {
    if (editsUnderWay === 0 || entry.data === null) load(url, entry);
    else isViewPutOff = true;
  }
  return entry;
}

export const gameView = (path) => view(gameUrl(path));
export const workspace = () => view(WORKSPACE).data;
export const project = (name = route.game) => workspace()?.games.find((each) => each.name === name);

export function refresh(game = null) {
  for (const [url, entry] of views)
    entry.isStale ||= game === null || url === WORKSPACE || url.startsWith(gameUrl("", game));
  redraw();
}

async function load(url, entry) {
  const asOf = editsBegun;
  Object.assign(entry, { isStale: false, isLoading: true });
  const { ok, data, problems } = await request(url);
  entry.isLoading = false;
  // An answer that an edit overtook would put a slider back where it was.
  if (asOf !== editsBegun && entry.data !== null) entry.isStale = true;
  else Object.assign(entry, { data: ok || problems[0] !== OFFLINE ? data : entry.data, problems, asOf });
  redraw();
}

// {ok, status, data, problems}. It never throws.
async function request(url, options) {
  try {
    const response = await fetch(url, options);
    const answer = await response
      .json()
      .catch(() => ({ problems: [{ severity: "error", message: response.statusText }] }));
    const { ok, status } = response;
    return { ok, status, data: ok ? answer : null, problems: answer?.problems ?? [] };
  } catch {
    saidOffline.push([OFFLINE]);
    return { ok: false, status: 0, data: null, problems: saidOffline.at(-1) };
  }
}

export async function post(url, body = {}) {
  const used = token;
  const headers = { "Content-Type": "application/json", "X-Gamekiln-Token": used };
  const result = await request(url, { method: "POST", headers, body: JSON.stringify(body) });
  if (result.status === 403) await renewToken().catch(() => {});
  return result.status === 403 && token !== used ? post(url, body) : result;
}

// Waits out a server that is down. Only for an edit that names the versions it was made against, so that it cannot
// be made twice.
async function postPatiently(url, body) {
  const isUp = () => fetch("/").then(Boolean, () => false);
  const result = await post(url, body);
  if (result.status !== 0 || (await isUp())) return result;
  while (!(await isUp())) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  return postPatiently(url, body);
}

// Changes the current game's sources. `seen` holds the versions of the files that the edit was made against.
// The result's `number` can be held against a view's `asOf`, to tell whether the view shows the edit yet.
export function edit(path, body, seen) {
  const game = route.game;
  const number = ++editsBegun;
  const subject = body?.value !== undefined && JSON.stringify([gesture, path, { ...body, value: null }]);
  const url = gameUrl(path, game) + (subject ? `?gesture=${encodeURIComponent(subject)}` : "");
  editsUnderWay++;
  return (edits = edits.then(async () => {
    const send = (more) => (seen ? postPatiently(url, { ...body, seen, ...more }) : post(url, { ...body, ...more }));
    const result = await afterAsking(await send(), send);
    if (result.ok && seen) noteVersions(game, seen, result.data.versions);
    if (result.data?.versions_before) noteUndone(game, result.data);
    if (result.ok) for (const listener of listeners) listener(game, path, result.data);
    editsUnderWay--;
    // After an edit that was stored, the build's end says when to look again.
    if (!result.ok) refresh(game);
    else if (isViewPutOff) redraw();
    isViewPutOff = false;
    return { ...result, number };
  }));
}

// What an edit had to say describes the game only until the next one.
export const isLatestEdit = (number) => number === editsBegun;

// Our own edit is no change made meanwhile.
function noteVersions(game, seen, versions) {
  const before = { ...seen };
  const shown = [...views]
    .filter(([url]) => url.startsWith(gameUrl("", game)))
    .map(([, entry]) => entry.data?.versions);
  for (const each of [seen, ...shown.filter(Boolean)]) {
    for (const file of Object.keys(versions)) if (each[file] === before[file]) each[file] = versions[file];
  }
}

// Nor is an undo, for the forms, which go by names. In other views a place may now mean something else.
function noteUndone(game, { versions_before: before, versions }) {
  const shown = views.get(gameUrl("game", game))?.data?.versions ?? {};
  for (const file of Object.keys(versions)) if (shown[file] === before[file]) shown[file] = versions[file];
}
