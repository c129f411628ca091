export const metadata = { title: "Pantry" };

export default function Layout({ children }) {
  return (
    <html lang="en">
      <body style={{ font: "16px sans-serif", margin: 32 }}>{children}</body>
    </html>
  );
}
