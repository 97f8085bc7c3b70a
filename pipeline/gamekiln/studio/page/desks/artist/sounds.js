// Sounds and music: each with its waveform, to be played or replaced.
import { gameUrl } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { redraw } from "../../core/state.js";
import { duration } from "../../core/words.js";
import { iconButton, refusal, section } from "../../parts/common.js";
import { icon } from "../../parts/pixels.js";
import { dropTarget, filePicker, importOf } from "./importing.js";

const BARS = 24;
const HEIGHT = 24;
const waves = new Map();
const player = Object.assign(new Audio(), { onplay: redraw, onpause: redraw, onended: redraw });
addEventListener("hashchange", () => player.pause());

export function soundList(game, kind, title) {
  return section(
    title,
    h("p.aside", "Drop a WAV, Ogg, MP3 or FLAC on one to replace it."),
    h("ul.sounds", { class: kind }, game.sounds.filter((each) => each.kind === kind).map(row)),
  );
}

function row({ name, kind, source, url: path }) {
  const url = path && gameUrl(path);
  const isPlaying = !player.paused && player.getAttribute("src") === url;
  const toggle = () => (isPlaying ? player.pause() : Object.assign(player, { src: url }).play().catch(redraw));
  const wave = url && waveOf(url);
  return h(
    "li",
    { key: name, class: isPlaying ? "playing" : null, ...dropTarget(kind, name) },
    iconButton(isPlaying ? "stop" : "play", `${isPlaying ? "Stop" : "Play"} ${name}`, toggle, { disabled: !url }),
    h(
      ".about",
      h("strong", name),
      h(
        "span",
        { title: source },
        [wave && duration(wave.seconds), source !== "synthesized" && source].filter(Boolean).join(" · "),
      ),
    ),
    h("svg.pixels.wave", { width: BARS * 3, height: HEIGHT, "aria-hidden": true }, h("path", { d: wave?.bars })),
    h("label.button.icon-only", { title: "Import a file" }, icon("upload"), filePicker(kind, name)),
    refusal(importOf(kind, name).problems),
  );
}

function waveOf(url) {
  if (!waves.has(url)) {
    waves.set(url, null);
    measure(url).then(
      (wave) => (waves.set(url, wave), redraw()),
      () => {},
    ); // Without a waveform it can still be played.
  }
  return waves.get(url);
}

async function measure(url) {
  const sound = await new OfflineAudioContext(1, 1, 8000).decodeAudioData(await (await fetch(url)).arrayBuffer());
  const samples = sound.getChannelData(0);
  const loudness = Array.from({ length: BARS }, (_, bar) => {
    const part = samples.subarray((bar * samples.length) / BARS, ((bar + 1) * samples.length) / BARS);
    return Math.sqrt(part.reduce((sum, sample) => sum + sample * sample, 0) / (part.length || 1));
  });
  const heights = loudness.map((each) => Math.max(1, Math.round((each / (Math.max(...loudness) || 1)) * (HEIGHT / 2))));
  return {
    seconds: sound.duration,
    bars: heights.map((half, bar) => `M${bar * 3} ${HEIGHT / 2 - half}h2v${half * 2}h-2z`).join(""),
  };
}
