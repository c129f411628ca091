import { cookies } from "next/headers";
import { redirect } from "next/navigation";

const pantries = (globalThis.pantries ??= new Map());

/** Starts a session with a pantry of its own, so that no run sees another's items. */
export async function open(user) {
  const session = crypto.randomUUID();
  pantries.set(session, { user, items: ["Rice"] });
  (await cookies()).set("session", session, { httpOnly: true });
}

/** The session's pantry, as slowly as from a database. */
export async function pantry() {
  const found = pantries.get((await cookies()).get("session")?.value);
  if (!found) redirect("/login");
  await new Promise((resolve) => setTimeout(resolve, 400));
  return found;
}
