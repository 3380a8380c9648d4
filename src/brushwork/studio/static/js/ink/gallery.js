import { call, callForJson } from "../api.js";
import { $, caption, element, icon, picture } from "../ui/dom.js";

/** Lists every sketch that the studio has kept, newest first. */
export async function showGallery(currentId, onOpen, onDelete) {
  const tile = ({ id, name, modified }) => {
    const when = new Date(1000 * modified).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const image = Object.assign(picture(), { loading: "lazy", src: `api/sketches/${id}/thumbnail?at=${modified}` });
    const title = name ? `“${name}” of ${when}` : `the sketch of ${when}`;
    const open = element("button", { className: "pick", ariaLabel: `Open ${title}` }, image, ...[name, when].filter(Boolean).map(caption));
    const remove = element("button", { className: "mix", ariaLabel: `Delete ${title}` }, icon("bin"));
    const item = element("li", { className: id === currentId ? "tile chosen" : "tile" }, open, remove);
    remove.hidden = id === currentId;
    open.onclick = () => {
      $("#recent-dialog").close();
      return id === currentId || onOpen(id);
    };
    remove.onclick = async () => {
      if (!confirm("Delete this sketch for good?")) return;
      await call("DELETE", `sketches/${id}`);
      onDelete(id);
      item.remove();
    };
    return item;
  };
  $("#gallery").replaceChildren(...(await callForJson("GET", "sketches")).map(tile));
  $("#recent-dialog").showModal();
}
