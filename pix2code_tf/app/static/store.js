// The page's state, kept over a reload. It goes in IndexedDB, since a screenshot can outgrow localStorage.

const database = new Promise((resolve) => {
  const opening = indexedDB.open("pix2code");
  opening.onupgradeneeded = () => opening.result.createObjectStore("page");
  resolve(outcome(opening));
});

function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(new Error(`This browser cannot keep your work over a reload: ${request.error}`));
  });
}

export async function load() {
  return outcome((await database).transaction("page").objectStore("page").get("state"));
}

export async function save(state) {
  const transaction = (await database).transaction("page", "readwrite");
  const request = transaction.objectStore("page").put(state, "state");
  transaction.commit(); // now, or a reload just after a keystroke would abort it
  await outcome(request);
}
