import { create } from "../../actions";
import Submit from "../../submit";

export default function NewItem() {
  return (
    <form action={create}>
      <h1>Add to the pantry</h1>
      <label>Name <input id="name" name="name" /></label>
      <Submit>Create</Submit>
    </form>
  );
}
