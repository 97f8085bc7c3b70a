// A strip of tools beside the game. It has room of its own, since a HUD can be anywhere, and it takes no focus unasked.
"use strict";
window.gamekilnToolbar = (() => {
  const FOCUS_KEY = "F2";
  const canvas = document.getElementById("canvas");
  const bar = add(document.body, "div", { id: "toolbar", role: "toolbar", ariaLabel: `Watch tools (${FOCUS_KEY})` });
  const tools = add(bar, "div", { className: "tools" });
  const status = add(bar, "div", { className: "status", role: "status" });
  const byKey = new Map();
  let shown = null;

  // Text goes in as `textContent`, never as markup.
  function add(parent, tag, properties = {}) {
    const element = Object.assign(document.createElement(tag), properties);
    return parent ? parent.appendChild(element) : element;
  }

  // A page that frames the game, as the studio does, may have its own words for a message and its hint.
  const reworded = (problem) => window.frameElement?.reword?.(problem) ?? problem;

  function button({ label, icon, title = label, key, press }) {
    const made = add(tools, "button", { title: key ? `${title} (${key})` : title, ariaLabel: label, onclick: press });
    const picture = made.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
    picture.setAttribute("viewBox", "0 0 16 16");
    picture.appendChild(document.createElementNS(picture.namespaceURI, "path")).setAttribute("d", icon);
    add(made, "span", { textContent: label });
    if (key) byKey.set(key, made);
    return made;
  }

  function say(text, { tone = "", action } = {}) {
    if (status.contains(document.activeElement)) canvas.focus();
    status.replaceChildren();
    add(status, "p", { textContent: text, title: text, className: tone });
    if (action) add(status, "button", { textContent: action.label, className: "main", onclick: action.press });
  }

  function open(content, onClose = () => {}) {
    close();
    shown = { panel: add(document.body, "section", { id: "panel", role: "dialog" }), onClose };
    shown.panel.append(content);
    shown.panel.ariaLabel = shown.panel.querySelector("h2")?.textContent;
    add(shown.panel, "button", { className: "close", textContent: "×", ariaLabel: "Close", onclick: close });
  }

  function close() {
    if (!shown) return;
    const { panel, onClose } = shown;
    const hadFocus = panel.contains(document.activeElement);
    shown = null;
    panel.remove();
    if (hadFocus) canvas.focus();
    onClose();
  }

  const hasFocus = () => bar.contains(document.activeElement) || shown?.panel.contains(document.activeElement);

  function onKey(event) {
    if (bar.inert || event.ctrlKey || event.altKey || event.metaKey) return;
    // A key that the game uses is the game's. With Shift it is still ours.
    const isOurs = event.key === FOCUS_KEY || byKey.has(event.key);
    if (isOurs && !event.shiftKey && gamekilnSwap.call({ do: "uses_key", key: event.key })) return;
    if (event.key === FOCUS_KEY) {
      const first = shown?.panel.querySelector("input, button") ?? bar.querySelector(".main") ?? usable()[0];
      (hasFocus() ? canvas : first)?.focus();
    } else if (byKey.has(event.key)) byKey.get(event.key).click();
    else if (event.key === "Escape" && (shown || hasFocus())) (close(), canvas.focus());
    else if (bar.contains(document.activeElement) && /^Arrow(Left|Right)$/.test(event.key)) {
      const all = usable();
      all.at((all.indexOf(document.activeElement) + (event.key === "ArrowLeft" ? -1 : 1)) % all.length).focus();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const usable = () => [...bar.querySelectorAll("button:enabled:not([hidden])")];

  function fitCanvas() {
    const box = canvas.getBoundingClientRect();
    const [width, height] = [box.width, box.height].map((each) => Math.max(1, Math.floor(each * devicePixelRatio)));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  }

  addEventListener("keydown", onKey, { capture: true });
  // A click on a button leaves the keyboard with the game, and one pressed from the keyboard hands it back.
  addEventListener("mousedown", (event) => event.target.closest?.("#toolbar, #panel button") && event.preventDefault());
  bar.addEventListener("click", () => bar.contains(document.activeElement) && canvas.focus());
  addEventListener("resize", fitCanvas);
  new ResizeObserver(fitCanvas).observe(canvas);
  fitCanvas();
  return { add, reworded, button, say, open, close };
})();
