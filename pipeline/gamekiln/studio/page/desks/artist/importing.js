// Dropping or choosing files for a sprite, a sound or a level's music.
import { edit, gameView } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { memory, update } from "../../core/state.js";
import { refusal } from "../../parts/common.js";
import { icon } from "../../parts/pixels.js";
import { expectSheet } from "./cutter.js";

const MOST_MEGABYTES = 16; // The server holds the same limit.
const AUDIO = ".wav,.ogg,.oga,.opus,.mp3,.flac,.aif,.aiff";
const ACCEPTED = { sprite: "image/*,.aseprite,.ase,.json,.xml", sound: AUDIO, music: AUDIO };

export const importOf = (kind, name) =>
  memory(`import ${kind} ${name}`, { isOver: false, isBusy: false, problems: [] });

async function encoded(file) {
  const reader = new FileReader();
  await new Promise((onload, onerror) => Object.assign(reader, { onload, onerror }).readAsDataURL(file));
  return { name: file.name, base64: reader.result.slice(reader.result.lastIndexOf(",") + 1) };
}

async function send(kind, name, files) {
  const state = importOf(kind, name);
  const refuse = (message, hint) => update(state, { isBusy: false, problems: [{ severity: "error", message, hint }] });
  if (files.length === 0) return;
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_MEGABYTES * 2 ** 20)
    return refuse(`That is more than the limit of ${MOST_MEGABYTES} MB.`, "Use a smaller file.");
  update(state, { isBusy: true, problems: [] });
  const uploads = await Promise.all(files.map(encoded)).catch(() => null);
  if (!uploads) return refuse("That could not be read.", "If it is a folder, drop the files that are in it.");
  const wish = { kind, name, files: uploads };
  const { ok, problems, number } = await edit("import", wish, gameView("game").data.versions);
  if (ok && kind === "sprite") expectSheet(name, number);
  update(state, { isBusy: false, problems: ok ? [] : problems });
}

// The props that make an element take a drop.
export function dropTarget(kind, name, onDrop = () => {}) {
  const state = importOf(kind, name);
  return {
    "data-dropping": state.isOver,
    "aria-busy": state.isBusy,
    ondragover: () => state.isOver || update(state, { isOver: true }),
    ondragleave: () => update(state, { isOver: false }),
    ondrop(event) {
      update(state, { isOver: false });
      onDrop();
      send(kind, name, [...event.dataTransfer.files]);
    },
  };
}

export function filePicker(kind, name) {
  const onchange = ({ target }) => {
    send(kind, name, [...target.files]);
    target.value = "";
  };
  return h("input.unseen", {
    type: "file",
    accept: ACCEPTED[kind],
    multiple: kind === "sprite",
    "aria-label": `Import a ${kind} for ${name}`,
    onchange,
  });
}

export function importer(name) {
  const words = [
    h("strong", icon("upload"), "Drop or choose a picture"),
    h("span", "A PNG, GIF or Aseprite file, several frames, or a sheet with its JSON or XML atlas."),
  ];
  return [
    h("label.drop", dropTarget("sprite", name), words, filePicker("sprite", name)),
    refusal(importOf("sprite", name).problems),
  ];
}
