// Offers to keep a win as a replay, and any stretch of play as a check. The server's end is keeper.py.
"use strict";
window.gamekilnKeep = (() => {
  const bar = gamekilnToolbar;
  const { add } = bar;
  const TICKS_PER_SECOND = 60;
  const ask = (step, more = {}) => gamekilnSwap.call({ do: "keeping", step, ...more });
  const sentence = (text) => text && `${text[0].toUpperCase()}${text.slice(1)}${/[.?]$/.test(text) ? "" : "."}`;

  // The last win or finished level, until it is kept. Play goes on meanwhile, and may be swapped or reloaded.
  let offer = null;
  let isChoosing = false;

  // Gives {ok, text} and what the server said.
  async function post(wish) {
    try {
      const response = await fetch("keep", { method: "POST", body: JSON.stringify(wish) });
      const answer = await response.json();
      if (!response.ok) return refused(answer);
      const text = `${answer.is_new ? "Kept" : "Already kept"} as ${answer.files?.join(", ")}`;
      return { ...answer, ok: true, text };
    } catch {
      return refused({ message: "doit watch did not answer", hint: "try again once it is running" });
    }
  }

  function refused(problem) {
    const { message, hint } = bar.reworded(problem);
    return { ok: false, text: sentence(`Not kept: ${message}`), hint: sentence(hint) };
  }

  function showOffer() {
    if (!offer) return;
    const [text, label] = offer.then ? [`You finished ${offer.takes.at(-1).level}.`, "level"] : ["You won.", "win"];
    bar.say(text, { action: { label: `Keep this ${label}`, press: keepOffer } });
  }

  async function keepOffer() {
    const kept = offer;
    const isStale = kept.build !== gamekilnPage.build;
    const takes = kept.takes.map((take) => ({ ...take, swapped: take.swapped || isStale }));
    bar.say("Playing it again…");
    const { ok, text, hint, remark } = await post({ kind: "win", takes, then: kept.then });
    if (offer === kept && ok) offer = null;
    // A refused one stays on offer: it may replay once an edit is undone.
    const action = offer === kept ? { label: "Try again", press: keepOffer } : undefined;
    if (offer && offer !== kept) showOffer();
    else bar.say(ok ? text : "Not kept.", { tone: ok ? "good" : "bad", action });
    if (!ok || remark) explain(text, hint || sentence(remark), ok);
  }

  // The strip has room for only a few words.
  function explain(text, more, ok) {
    const content = add(null, "div", { id: "kept" });
    add(content, "h2", { textContent: "Your recording" });
    add(content, "p", { textContent: text, className: ok ? "good" : "bad", role: "alert" });
    if (more) add(content, "p", { textContent: more });
    bar.open(content);
  }

  function chooseStretch() {
    if (isChoosing) return bar.close();
    bar.close();
    const { ticks, from, marks } = ask("open") ?? { ticks: 0 };
    const form = add(null, "form", { id: "stretch" });
    add(form, "h2", { textContent: "Keep a stretch of play as a check" });
    isChoosing = true;
    bar.open(form, () => ((isChoosing = false), ask("close")));
    if (ticks === 0) return void add(form, "p", { textContent: "Play a little first." });

    const list = add(form, "datalist", { id: "changes" });
    for (const value of marks) add(list, "option", { value });
    const first = slider(form, "From", ticks, from);
    const last = slider(form, "To", ticks, ticks);
    const shown = add(form, "ul", { className: "expected", ariaLabel: "What it expects" });
    const row = add(form, "div", { className: "row" });
    const name = add(row, "input", { type: "text", ariaLabel: "Its name", maxLength: 48, autocapitalize: "none" });
    const keep = add(row, "button", { className: "main", textContent: "Keep" });
    const said = add(form, "p", { role: "alert", hidden: true });
    const stretch = (withInput) => ({
      kind: "check",
      ...ask("stretch", { from: first.valueAsNumber, to: last.valueAsNumber, with_input: withInput }),
    });

    let [isAsking, isOutdated] = [false, false];
    async function preview() {
      for (const each of [first, last]) each.showValue();
      isOutdated = true;
      while (!isAsking && isOutdated && form.isConnected) {
        [isAsking, isOutdated] = [true, false];
        const wish = stretch(false);
        name.placeholder = wish.play.level;
        const { expect = [] } = await post({ ...wish, is_preview: true });
        shown.replaceChildren(...expect.map((line) => add(null, "li", { textContent: line })));
        isAsking = false;
      }
    }

    first.oninput = () => {
      first.value = Math.min(first.valueAsNumber, ticks - 1);
      last.value = Math.max(last.valueAsNumber, first.valueAsNumber + 1);
      preview();
    };
    last.oninput = () => {
      last.value = Math.max(last.valueAsNumber, 1);
      first.value = Math.min(first.valueAsNumber, last.valueAsNumber - 1);
      preview();
    };
    form.onsubmit = async (event) => {
      event.preventDefault();
      if (keep.ariaBusy) return;
      Object.assign(keep, { ariaBusy: "true", textContent: "Playing it again…" });
      const { ok, text, hint } = await post({ ...stretch(true), name: name.value });
      Object.assign(keep, { ariaBusy: null, textContent: "Keep" });
      Object.assign(said, { hidden: ok, className: "bad", textContent: `${text} ${hint}` });
      if (!form.isConnected && !ok) explain(text, hint, ok);
      said.scrollIntoView({ block: "nearest" });
      if (!ok) return;
      if (form.isConnected) bar.close();
      bar.say(text, { tone: "good", action: offer && { label: `Keep the ${offer.then ? "level" : "win"}`, press: keepOffer } });
    };
    preview();
    last.focus();
  }

  function slider(form, text, max, value) {
    const label = add(form, "label");
    add(label, "span", { textContent: text });
    const input = add(label, "input", { type: "range", min: 0, max, value, ariaLabel: text });
    const output = add(label, "output");
    input.setAttribute("list", "changes");
    input.showValue = () => (input.ariaValueText = output.value = `${(input.value / TICKS_PER_SECOND).toFixed(2)} s`);
    return input;
  }

  addEventListener("gamekiln:finished", ({ detail }) => {
    if (!detail) return;
    offer = { ...detail, build: gamekilnPage.build };
    showOffer();
  });
  // The game is held while a stretch is chosen, so turning to the game ends that.
  for (const type of ["pointerdown", "keydown"])
    document.getElementById("canvas").addEventListener(type, () => isChoosing && bar.close());
  bar.button({
    label: "Keep as a check",
    title: "Keep a stretch of what you have played as a check",
    icon: "M3 1h10v14l-5-3.5L3 15zM5.2 6.3l2.1 2.1 3.6-3.6-.9-.9-2.7 2.7-1.2-1.2z",
    key: "F4",
    press: chooseStretch,
  });

  // For a page that reloads.
  const save = () => JSON.stringify({ offer, recording: gamekilnSwap.call({ do: "save_recording" }) });

  function restore(text) {
    const saved = JSON.parse(text);
    if (saved.recording) gamekilnSwap.call({ do: "restore_recording", recording: saved.recording });
    offer = saved.offer;
    showOffer();
  }

  return { save, restore };
})();
