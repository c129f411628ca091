// The Radix parts that shadcn/ui is made of, put together as its components put them.
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { DayPicker } from "react-day-picker";
import { Checkbox, Dialog, DropdownMenu, Popover, Select, Slider, Switch } from "radix-ui";
import "./shadcn.css";

const Icon = ({ name }) => <svg className={`lucide lucide-${name}`} width="16" height="16" aria-hidden="true"><circle cx="8" cy="8" r="6" /></svg>;

function Choice({ value, options, onChange }) {
  return (
    <Select.Root value={value} onValueChange={onChange}>
      <Select.Trigger><Select.Value /><Icon name="chevron-down" /></Select.Trigger>
      <Select.Portal>
        <Select.Content className="over" position="popper">
          <Select.Viewport>
            {options.map((it) => <Select.Item key={it} value={it}><Select.ItemText>{it}</Select.ItemText></Select.Item>)}
          </Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  );
}

function InvoiceForm({ onSave }) {
  const [draft, setDraft] = useState({ customer: "", terms: "Net 15", discount: 0, taxed: false, status: "Open" });
  const set = (key) => (value) => setDraft({ ...draft, [key]: value });
  return (
    <form onSubmit={(event) => (event.preventDefault(), onSave(draft))}>
      <div><label htmlFor="customer">Customer</label><input id="customer" onChange={(event) => set("customer")(event.target.value)} /></div>
      <div><label htmlFor="pin">Approval code</label><input id="pin" type="password" /></div>
      <div><label>Terms</label><Choice value={draft.terms} options={["Net 15", "Net 30", "Net 60"]} onChange={set("terms")} /></div>
      <div>
        <label>Due date</label>
        <Popover.Root>
          <Popover.Trigger><Icon name="calendar" />{draft.due?.toDateString() ?? "Pick a date"}</Popover.Trigger>
          <Popover.Portal>
            <Popover.Content className="over">
              <DayPicker mode="single" showOutsideDays defaultMonth={new Date(2027, 0)} selected={draft.due} onSelect={set("due")} />
            </Popover.Content>
          </Popover.Portal>
        </Popover.Root>
      </div>
      <div>
        <label>Discount</label>
        <Slider.Root className="slider" value={[draft.discount]} max={50} onValueChange={([value]) => set("discount")(value)}><Slider.Thumb /></Slider.Root>
      </div>
      <div><Checkbox.Root id="taxed" checked={draft.taxed} onCheckedChange={set("taxed")} /><label htmlFor="taxed">Add tax</label></div>
      <button>Save</button>
    </form>
  );
}

function App() {
  const [invoices, setInvoices] = useState(["Globex", "Initech"].map((customer) => ({ customer, terms: "Net 15", discount: 0, status: "Open" })));
  const [[status, order], setView] = useState(["All", "Newest"]);
  const [isAdding, setAdding] = useState(false);
  const [reminds, setReminds] = useState(false);
  const shown = invoices.filter((it) => ["All", it.status].includes(status));
  if (order === "Name") shown.sort((a, b) => a.customer.localeCompare(b.customer));
  return (
    <main>
      <h1>Invoices</h1>
      <div>
        <Choice value={status} options={["All", "Open", "Paid"]} onChange={(it) => setView([it, order])} />
        <Choice value={order} options={["Newest", "Name"]} onChange={(it) => setView([status, it])} />
        <Dialog.Root open={isAdding} onOpenChange={setAdding}>
          <Dialog.Trigger><Icon name="plus" />New invoice</Dialog.Trigger>
          <Dialog.Portal>
            <Dialog.Overlay className="veil" />
            <Dialog.Content className="over dialog" aria-describedby={undefined}>
              <Dialog.Title>New invoice</Dialog.Title>
              <InvoiceForm onSave={(it) => (setInvoices([it, ...invoices]), setAdding(false))} />
            </Dialog.Content>
          </Dialog.Portal>
        </Dialog.Root>
      </div>
      <div><span>Reminders</span><Switch.Root checked={reminds} onCheckedChange={setReminds} /></div>
      <p>{reminds ? "Late payers are reminded" : "Nobody is reminded"}</p>
      <table>
        <thead><tr><th>Customer</th><th>Details</th><th>Status</th><th /></tr></thead>
        <tbody>
          {shown.map((it) => (
            <tr key={it.customer}>
              <td>{it.customer}</td>
              <td>{[it.terms, it.due?.toDateString(), `${it.discount}% off`, it.taxed && "taxed"].filter(Boolean).join(", ")}</td>
              <td>{it.status}</td>
              <td>
                <button className="on-hover" onClick={() => setInvoices(invoices.filter((other) => other !== it))}><Icon name="trash2" /></button>
                <DropdownMenu.Root>
                  <DropdownMenu.Trigger><Icon name="ellipsis" /></DropdownMenu.Trigger>
                  <DropdownMenu.Portal>
                    <DropdownMenu.Content className="over">
                      <DropdownMenu.Item onSelect={() => setInvoices(invoices.map((other) => (other === it ? { ...it, status: "Paid" } : other)))}>Mark as paid</DropdownMenu.Item>
                    </DropdownMenu.Content>
                  </DropdownMenu.Portal>
                </DropdownMenu.Root>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </main>
  );
}

createRoot(document.getElementById("root")).render(<App />);
