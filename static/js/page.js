// What every page does.
import "./dialogs.js";
import "./settings.js";

// Court pictures are fetched only now, so that they never hold anything up.
addEventListener("load", () => setTimeout(() => document.documentElement.classList.add("courts")));
