// Every game of the workspace, and the start of a new one.
import { gameUrl, post, refresh, workspace } from "../core/api.js";
import { h } from "../core/dom.js";
import { inPlainWords } from "../core/plain.js";
import { go, linkTo, memory, update } from "../core/state.js";
import { count, label, message } from "../core/words.js";
import { bound, button, checkbox, prose, refusal, section } from "../parts/common.js";
import { icon, kiln, pixelText } from "../parts/pixels.js";
import { statusOf } from "../parts/status.js";
import { deletedGames, gameActions, managingNews, renameDialog } from "./projects/managing.js";

const form = memory(
  "new game",
  { prompt: "", name: "", playtest: false, creative: false, isBusy: false, problems: [] },
  null,
);
let covers = Promise.resolve();

export function projects() {
  const { games, examples, can_add_games: canAdd } = workspace();
  const alone = h(
    "p.aside",
    "This folder is one game. To make more, start the studio in an empty folder or in a workspace.",
  );
  const none = h("p.nothing", "No games yet. Describe one above, or open an example.");
  return h(
    ".projects.scrolls",
    canAdd && hearth(),
    section("Games", null, games.length > 0 ? h("ul.game-list", games.map(card)) : none, !canAdd && alone, managingNews()),
    deletedGames(),
    renameDialog(),
    canAdd &&
      Object.keys(examples).length > 0 &&
      section("Start from an example", null, h("ul.examples", Object.entries(examples).map(example))),
  );
}

async function create(source) {
  if (form.isBusy) return;
  update(form, { isBusy: true, problems: [] });
  const { name, playtest, creative } = form;
  const { ok, data, problems } = await post("/api/games", { name, playtest, creative, ...source });
  update(form, { isBusy: false, problems, ...(ok && { prompt: "", name: "" }) });
  if (!ok) return document.querySelector(".hearth").scrollIntoView();
  refresh();
  go("arcade", data);
}

function hearth() {
  const onsubmit = (event) => (event.preventDefault(), create({ prompt: form.prompt }));
  const hasModel = workspace().has_model;
  const needsModel = hasModel
    ? null
    : "It needs a language model, which the manual's page on prompts tells how to set up.";
  const idea = (prompt) =>
    button(prompt, () => (update(form, { prompt }), document.getElementById("prompt").focus()), { class: "chip" });
  return h(
    "section.hearth",
    { "aria-label": "New game" },
    kiln(8, form.prompt || form.isBusy ? "roaring" : "lit"),
    h(
      "form",
      { onsubmit },
      h("h2", pixelText("What shall we fire today?", 3)),
      h(
        ".prompt",
        h("input", {
          id: "prompt",
          maxlength: 2000,
          "aria-label": "Describe a game",
          placeholder: "Describe a game in a sentence",
          ...bound(form, "prompt"),
        }),
        button("Make it", null, { type: "submit", class: "primary", icon: "spark", "aria-busy": form.isBusy }),
      ),
      refusal(form.problems),
      h(".chips", workspace().prompts.map(idea)),
      h(
        ".options",
        h(
          "label",
          "games/",
          h("input", { "aria-label": "Folder name", placeholder: "named for you", ...bound(form, "name") }),
        ),
        checkbox("Then playtest it", form.playtest, (playtest) => update(form, { playtest })),
        checkbox(
          hasModel ? "Add a creative pass" : "Add a creative pass (needs a model)",
          form.creative,
          (creative) => update(form, { creative }),
          { disabled: !hasModel, title: needsModel },
        ),
      ),
    ),
  );
}

function card(game) {
  const facts = [
    game.genre,
    game.levels > 0 && count(game.levels, "level"),
    game.is_hand_written ? "by hand" : "from a prompt",
  ];
  const fault = game.problems.find((each) => each.severity === "error");
  return h(
    "li",
    { key: game.name },
    h(
      "a.card",
      { href: linkTo("arcade", game.name) },
      h(".cover", cover(game), statusOf(game), game.proved && h("span.proved", icon("check"), "Proved winnable")),
      h("h3", { title: game.name }, pixelText(game.title)),
      fault ? h("p.fault", message(inPlainWords(fault).message)) : h("p", facts.filter(Boolean).join(" · ")),
    ),
    gameActions(game),
  );
}

// The `cover` task runs for one game at a time, and only for games that are on show.
function cover({ name, build, status }) {
  const state = memory("cover", { asked: null, drawn: null }, name);
  if (build && state.asked !== build && ["checking", "ready"].includes(status)) {
    state.asked = build;
    covers = covers.then(async () => (await post(gameUrl("cover", name))).data && update(state, { drawn: build }));
  }
  if (state.drawn) return h("img", { src: gameUrl(`built/cover.png?v=${state.drawn}`, name), alt: "" });
  return kiln(3, status === "broken" ? "embers" : "roaring");
}

function example([name, about]) {
  return h(
    "li",
    { key: name },
    button([h("strong", label(name.replaceAll("-", " "))), h("span", prose(about))], () => create({ example: name })),
  );
}
