// Every sprite and every sound. A file dropped on one replaces it.
import { h } from "../core/dom.js";
import { memory, update } from "../core/state.js";
import { count } from "../core/words.js";
import { button, checkbox, section } from "../parts/common.js";
import { entityNames } from "../parts/inspector.js";
import { COLLIDER_INKS, colliders, sprite } from "../parts/sprite.js";
import { withGame } from "../parts/status.js";
import { cutButton, cutterDialog } from "./artist/cutter.js";
import { dropTarget, importer } from "./artist/importing.js";
import { soundList } from "./artist/sounds.js";

const COLLIDERS = { outline: "what collides", body: "against the map", zone: "hit zone" };

export function artist() {
  const state = memory("artist", { entity: null, clip: "idle", outlined: true });
  return withGame((game) => {
    const chosen = game.entities[state.entity] ? state.entity : entityNames(game)[0];
    const card = ([name, subject]) => {
      const choose = () => update(state, { entity: name, clip: "idle" });
      const clip = subject.picture?.sheet.animations.run ? "run" : "idle";
      const content = [sprite(subject, 96, { clip, moving: true, outlined: state.outlined }), h("span", name)];
      return button(content, choose, {
        key: name,
        "aria-pressed": name === chosen,
        ...(game.has_sprites && dropTarget("sprite", name, choose)),
      });
    };
    const outlines = checkbox("Collision outlines", state.outlined, (outlined) => update(state, { outlined }));
    const gallery = h(".sprites", Object.entries(game.entities).filter(([, each]) => !each.is_implied).map(card));
    return [
      h(
        ".gallery.scrolls",
        game.has_sprites ? section("Sprites", outlines, gallery) : section("Models", null, gallery),
        soundList(game, "sound", "Sounds"),
        soundList(game, "music", "Music"),
      ),
      h(
        "aside.side.narrow",
        { "aria-label": "Sprite" },
        chosen && h(".scrolls", (game.has_sprites ? easel : plinth)(chosen, game.entities[chosen], state)),
      ),
      cutterDialog(),
    ];
  });
}

function plinth(name, subject) {
  return [
    h("header.subject", h("div", h("h2", name), h("p", subject.look))),
    h(".block.easel", h(".canvas", sprite(subject, 256)), h("p.aside", "To change it, set its “model” in the graph.")),
  ];
}

function easel(name, subject, state) {
  const { sheet } = subject.picture ?? {};
  const clips = Object.entries(sheet?.animations ?? {});
  const chip = ([clip, { frames, fps }]) =>
    button(clip, () => update(state, { clip }), {
      key: clip,
      class: "chip",
      title: `${count(frames.length, "frame")} at ${fps} fps`,
      "aria-pressed": clip === state.clip,
    });
  const kinds = new Set(state.outlined ? colliders(subject).map(([kind]) => kind) : []);
  return [
    h(
      "header.subject",
      h(
        "div",
        h("h2", name),
        h("p", [sourceOf(subject.entity), sheet && `${sheet.frame_size.join(" × ")} px`].filter(Boolean).join(" · ")),
      ),
    ),
    h(
      ".block.easel",
      h(
        ".canvas",
        dropTarget("sprite", name),
        sprite(subject, 256, { clip: state.clip, moving: true, outlined: state.outlined }),
      ),
      h(
        "ul.key",
        [...kinds].map((kind) => h("li", h("i", { style: { background: COLLIDER_INKS[kind] } }), COLLIDERS[kind])),
      ),
      h(".chips", { role: "group", "aria-label": "Clips" }, clips.map(chip)),
      cutButton(name, subject),
      importer(name),
    ),
  ];
}

function sourceOf({ sprite: request, shape }) {
  if (!request) return `a plain ${shape.type}`;
  const words = {
    generate: `drawn as “${request.kind}”`,
    file: request.path,
    ai: `“${request.prompt}”`,
    generator: request.generator?.script,
  };
  return words[request.source];
}
