"use client";

import { useFormStatus } from "react-dom";

export default function Submit({ children }) {
  return <button disabled={useFormStatus().pending}>{children}</button>;
}
