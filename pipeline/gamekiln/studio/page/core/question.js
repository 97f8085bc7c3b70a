// Asks before an edit gives up some of the user's work.
import { h, render } from "./dom.js";

const ASKS = 428;

// An edit's result, once any question in it is answered. A no is a refusal with nothing to report.
export async function afterAsking(result, send) {
  if (result.status !== ASKS) return result;
  return (await agrees(result.problems[0])) ? send({ confirmed: true }) : { ...result, problems: [] };
}

// Resolves to whether the user agreed. Cancel has the keys, so that a second Enter loses nothing.
function agrees({ message, hint }) {
  const holder = document.body.appendChild(document.createElement("div"));
  return new Promise((resolve) => {
    const answer = (value) => (event) => event.target.closest("dialog").close(value);
    const props = {
      role: "alertdialog",
      "aria-label": hint,
      after: (element) => element.showModal(),
      onclose: (event) => {
        holder.remove();
        resolve(event.target.returnValue === "yes");
      },
    };
    const buttons = [
      h("button", { type: "button", autofocus: true, onclick: answer("") }, "Cancel"),
      h("button.primary", { type: "button", onclick: answer("yes") }, hint),
    ];
    render(holder, h("dialog.question", props, h("p", message), h("footer", buttons)));
  });
}
