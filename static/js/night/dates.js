// The server knows only UTC, where a game night in America is already tomorrow.

function localise() {
  for (const time of document.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleDateString(undefined, { dateStyle: "medium" });
  }
}

document.addEventListener("fetched", localise);
localise();
