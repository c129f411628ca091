import Link from "next/link";
import { pantry } from "../pantry";

export default async function Items() {
  const { items } = await pantry();
  return (
    <main>
      <h1>Items</h1>
      <ul>{items.map((item) => <li key={item}>{item}</li>)}</ul>
      <Link href="/items/new">New item</Link>
    </main>
  );
}
