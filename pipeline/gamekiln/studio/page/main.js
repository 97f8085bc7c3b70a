// The shell: the rail of desks, the top bar, and the desk that is open.
import { project, view, WORKSPACE, workspace } from "./core/api.js";
import { h, render } from "./core/dom.js";
import { listen } from "./core/events.js";
import { connection, drawWith, followAddress, go, linkTo, memory, route, update } from "./core/state.js";
import { count } from "./core/words.js";
import { arcade } from "./desks/arcade.js";
import { artist } from "./desks/artist.js";
import { build } from "./desks/build.js";
import { designer } from "./desks/designer.js";
import { developer } from "./desks/developer.js";
import { projects } from "./desks/projects.js";
import { qa } from "./desks/qa.js";
import { keyList, listenForKeys } from "./keys.js";
import { busy, button, dialog, empty, loaded, problemList } from "./parts/common.js";
import { historyButtons, historyOverlays } from "./parts/history.js";
import { isRunning } from "./parts/job.js";
import { icon, kiln, pixelText } from "./parts/pixels.js";
import { gameFrame } from "./parts/game-frame.js";
import { shareButton, shareDialog } from "./parts/share.js";
import { statusOf } from "./parts/status.js";

const DESKS = {
  projects: { title: "Projects", draw: projects },
  arcade: { title: "Arcade", draw: arcade, showsGame: true },
  designer: { title: "Designer", draw: designer },
  artist: { title: "Artist", draw: artist },
  developer: { title: "Developer", draw: developer, showsGame: true },
  qa: { title: "QA", draw: qa },
  build: { title: "Build", draw: build },
};
const shell = memory("shell", { dialog: null }, null);

function page() {
  if (!Object.hasOwn(DESKS, route.desk)) route.desk = "projects";
  route.game ??= workspace()?.games[0]?.name ?? null;
  const desk = DESKS[route.desk];
  document.title = [desk.title, route.desk !== "projects" && project()?.title, "Gamekiln"].filter(Boolean).join(" · ");
  const content = () => (route.desk === "projects" || project() ? desk.draw() : noGame());
  return [
    rail(),
    topBar(desk),
    h(
      "main",
      { key: "main" },
      project() && gameFrame(Boolean(desk.showsGame)),
      h(".desk", { key: `${route.desk} ${route.game}` }, loaded(view(WORKSPACE), content)),
    ),
    !connection.isUp &&
      h("p.offline", { role: "alert" }, icon("warning"), "The studio has stopped. Start it again, and this page goes on."),
    project() && shareDialog(),
    route.desk !== "projects" && project() && historyOverlays(),
    shell.dialog === "keys" && dialog("Keys", closeDialog, "keys", keyList()),
    shell.dialog === "problems" &&
      project() &&
      dialog("Problems", closeDialog, "wide", problemList(project().problems) || h("p.aside", "None are left.")),
  ];
}

const closeDialog = () => update(shell, { dialog: null });

function noGame() {
  if (view(WORKSPACE).isLoading) return busy("Warming up…");
  const text =
    route.game === null
      ? "This desk works on a game, and there is none yet."
      : `There is no game called ${route.game} here.`;
  return empty("The kiln is cold", text, h("a.button.primary", { href: linkTo("projects") }, "Go to Projects"));
}

function rail() {
  const isWorking = workspace()?.games.some((each) => each.status === "building" || isRunning(each.job));
  const link = ([name, { title }], at) =>
    h(
      "a",
      {
        key: name,
        href: linkTo(name),
        title: `${title} (${at + 1})`,
        "aria-current": name === route.desk ? "page" : null,
      },
      icon(name),
      title,
    );
  return h(
    "nav.rail",
    { "aria-label": "Desks" },
    h(".logo", kiln(2, !connection.isUp ? "embers" : isWorking ? "roaring" : "lit")),
    Object.entries(DESKS).map(link),
    button([h("kbd", "?"), "Keys"], () => update(shell, { dialog: "keys" })),
  );
}

function topBar(desk) {
  const game = route.desk === "projects" ? null : project();
  const isTwin = (one) => workspace().games.some((other) => other !== one && other.title === one.title);
  const options = workspace()?.games.map((each) =>
    h("option", { key: each.name, value: each.name }, isTwin(each) ? `${each.title} (${each.name})` : each.title),
  );
  const tally = (severity) => {
    const number = game.problems.filter((each) => each.severity === severity).length;
    return (
      number > 0 &&
      button(count(number, severity), () => update(shell, { dialog: "problems" }), { icon: severity, class: severity })
    );
  };
  return h(
    "header.top",
    // A new desk takes the keys, which a hidden game would otherwise keep, and Tab goes on from here.
    h(
      "h1",
      { key: route.desk, tabindex: -1, after: (title, isNew) => isNew && title.focus() },
      pixelText(route.desk === "projects" ? "Gamekiln Studio" : desk.title),
    ),
    game &&
      h(
        "select",
        { "aria-label": "Game", value: game.name, onchange: (event) => go(route.desk, event.target.value) },
        options,
      ),
    game && historyButtons(),
    h(
      ".end",
      game ? [tally("error"), tally("warning"), statusOf(game), shareButton()] : workspace() && h("code", `${workspace().name}/`),
    ),
  );
}

drawWith(() => render(document.getElementById("studio"), page()));
listenForKeys(DESKS, () => update(shell, { dialog: "keys" }));
// A file dropped beside its target must not replace the page.
for (const type of ["dragover", "drop"])
  addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
followAddress();
listen();
