// Renaming, copying and deleting games, and bringing a deleted one back.
import { gameUrl, post, refresh, view, workspace } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { moveDrafts } from "../../core/drafts.js";
import { go, memory, route, update } from "../../core/state.js";
import { bound, button, dialog, refusal, section } from "../../parts/common.js";

const state = memory("managing", { renamed: null, title: "", name: "", isBusy: false, problems: [], said: "" }, null);

// Gives the answer if it was done.
async function ask(url, body, said) {
  if (state.isBusy) return null;
  update(state, { isBusy: true, problems: [], said: "" });
  const answer = await post(url, body);
  const problems = answer.ok ? [] : answer.problems;
  update(state, { isBusy: false, problems, said: answer.ok && said ? said(answer.data) : "" });
  refresh();
  return answer.ok ? answer : null;
}

export function gameActions(game) {
  const { name, title } = game;
  const action = (verb, act) => button(verb, act, { class: "small", "aria-label": `${verb} ${name}` });
  const copy = () => ask(gameUrl("copy", name), {}, (made) => `Copied ${name} to ${made}.`);
  const remove = async () => {
    const isDone = await ask(gameUrl("delete", name), {}, () => `Deleted ${name}. You can bring it back below.`);
    if (!isDone || route.game !== name) return;
    workspace().games = workspace().games.filter((each) => each.name !== name);
    route.game = null;
    go("projects");
  };
  return h(
    ".actions",
    h("code", { title: name }, name),
    action("Rename", () => update(state, { renamed: game, title, name, problems: [] })),
    workspace().can_add_games && [action("Copy", copy), action("Delete", remove)],
  );
}

export function managingNews() {
  return [state.said && h("p.said", { role: "status" }, state.said), !state.renamed && refusal(state.problems)];
}

export function renameDialog() {
  const game = state.renamed;
  if (!game) return null;
  const { data } = view(gameUrl("game", game.name));
  const onsubmit = async (event) => {
    event.preventDefault();
    if (state.title !== game.title) {
      if (!(await ask(gameUrl("title", game.name), { title: state.title, seen: data.versions }))) return;
      state.renamed = { ...game, title: state.title };
    }
    if (state.name.trim() !== game.name) {
      const moved = await ask(gameUrl("rename", game.name), { name: state.name });
      if (!moved) return;
      moveDrafts(game.name, moved.data);
      if (route.game === game.name) go("projects", moved.data);
    }
    update(state, { renamed: null });
  };
  const former = game.former_name;
  const title = { ...bound(state, "title"), maxlength: 200, autofocus: true };
  return dialog(
    `Rename ${game.title}`,
    () => update(state, { renamed: null, problems: [] }),
    "rename",
    h(
      "form.block",
      { onsubmit },
      h("label", "Title", h("input", title)),
      workspace().can_add_games && h("label", "Folder", h("input", bound(state, "name"))),
      former && button(`Go back to ${former}`, () => update(state, { name: former }), { class: "chip" }),
      refusal(state.problems),
      button("Rename", null, { type: "submit", class: "primary", disabled: !data, "aria-busy": state.isBusy }),
    ),
  );
}

export function deletedGames() {
  const row = ({ id, name }) => {
    const restore = () => ask("/api/restore", { id }, (made) => `Brought back ${made}.`);
    const label = `Bring back ${name}`;
    return h(
      "li",
      { key: id },
      h("code", name),
      button("Bring back", restore, { class: "small", "aria-label": label }),
    );
  };
  const { deleted } = workspace();
  const about = h("p.aside", "They stay in the folder .trash until you empty it.");
  return deleted.length > 0 && section("Deleted games", about, h("ul.deleted", deleted.map(row)));
}
