// A seat's key follows the # of its link, which only the browser sees.

const form = document.getElementById("claim");

function readKey() {
  const [key = ""] = location.hash.toLowerCase().match(/[0-9a-f]{32}/) ?? [];
  form.elements.key.value = key;
  form.hidden = !key;
  document.getElementById("cut-short").hidden = Boolean(key);
}

addEventListener("hashchange", readKey);
readKey();
