"use server";

import { revalidatePath } from "next/cache";
import { redirect } from "next/navigation";
import { open, pantry } from "./pantry";

export async function logIn(form) {
  await open(form.get("user"));
  redirect("/items");
}

export async function create(form) {
  const { user, items } = await pantry();
  // The app is broken for this user.
  if (user !== "unlucky") items.push(form.get("name"));
  revalidatePath("/items");
  redirect("/items");
}
