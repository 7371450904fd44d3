// What is this phone's alone: its voice, its type, and its place on the home screen.
import { html } from "./dom.js";
import { choose, wants } from "./phone.js";
import { option } from "./sheet.js";

export default function thisPhone(sheet) {
  function choice(what, title, about) {
    const label = option("checkbox", what, "on", wants(what), title, html("small", {}, about));
    label.onchange = ({ target }) => choose(what, target.checked);
    return label;
  }
  const voice = window.speechSynthesis
    ? choice("voice", "Speak aloud", "Turns, rolls and choices, while this page is on the screen.")
    : html("p", {}, "This browser has no voice.");
  const homeScreen = html("small", {}, "To keep this page with your apps, choose “Add to Home Screen” in the browser's menu, or under Share.");
  sheet.body.append(voice, choice("large", "Large type", "With a big button for each move."), homeScreen);
}
