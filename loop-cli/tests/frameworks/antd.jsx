import { useState } from "react";
import { createRoot } from "react-dom/client";
import {
  App, Button, Card, Col, Descriptions, Form, Input, InputNumber, List, Modal, Popconfirm, Row,
  Select, Space, Statistic, Table, Tabs, Tag, Typography,
} from "antd";
import "antd/dist/reset.css";

const INVOICES = [
  { key: 101, customer: "Harbor Cafe", amount: 450, status: "Paid" },
  { key: 102, customer: "Maple Dental", amount: 1200, status: "Pending" },
  { key: 103, customer: "Cedar Books", amount: 80, status: "Overdue" },
  { key: 104, customer: "Summit Gym", amount: 640, status: "Pending" },
  { key: 105, customer: "Lakeside Inn", amount: 300, status: "Paid" },
];
const PLANS = [
  { name: "Starter", price: 9, seats: 2 },
  { name: "Team", price: 29, seats: 10 },
  { name: "Business", price: 79, seats: 50 },
];
const COLORS = { Paid: "green", Pending: "gold", Overdue: "red", Draft: "default" };
const options = (values) => values.map((value) => ({ value, label: value }));
const total = (invoices) => invoices.reduce((sum, i) => sum + i.amount, 0);

function InvoiceModal({ open, onCreate, onClose }) {
  const [form] = Form.useForm();
  return (
    <Modal title="New invoice" open={open} okText="Create" onOk={form.submit} onCancel={onClose} afterClose={() => form.resetFields()}>
      <Form form={form} name="invoice" layout="vertical" initialValues={{ terms: "Net 30" }} onFinish={onCreate}>
        <Form.Item name="customer" label="Customer" rules={[{ required: true, message: "Please enter a customer" }]}>
          <Input />
        </Form.Item>
        <Form.Item name="email" label="Email" rules={[{ type: "email", message: "This is not a valid email" }]}>
          <Input />
        </Form.Item>
        <Form.Item name="amount" label="Amount" rules={[{ required: true, message: "Please enter an amount" }]}>
          <InputNumber min={1} prefix="$" style={{ width: "100%" }} />
        </Form.Item>
        <Form.Item name="terms" label="Terms">
          <Select options={options(["Net 15", "Net 30", "Net 60"])} />
        </Form.Item>
      </Form>
    </Modal>
  );
}

function Invoices({ invoices, setInvoices }) {
  const { message } = App.useApp();
  const [search, setSearch] = useState("");
  const [status, setStatus] = useState("All statuses");
  const [selected, setSelected] = useState([]);
  const [open, setOpen] = useState(false);

  const create = (values) => {
    const key = Math.max(100, ...invoices.map((i) => i.key)) + 1;
    setInvoices([...invoices, { ...values, key, status: "Draft" }]);
    setOpen(false);
    message.success(`Invoice INV-${key} created`);
  };
  const remove = (invoice) => {
    if (invoice.status === "Paid") {
      message.error("Paid invoices cannot be deleted");
    } else {
      setInvoices(invoices.filter((i) => i !== invoice));
      setSelected(selected.filter((key) => key !== invoice.key));
      message.success("Invoice deleted");
    }
  };
  const markPaid = () => {
    setInvoices(invoices.map((i) => (selected.includes(i.key) ? { ...i, status: "Paid" } : i)));
    setSelected([]);
    message.success("Payment recorded");
  };
  const columns = [
    { title: "Number", dataIndex: "key", render: (key) => `INV-${key}` },
    { title: "Customer", dataIndex: "customer", sorter: (a, b) => a.customer.localeCompare(b.customer) },
    { title: "Amount", dataIndex: "amount", sorter: (a, b) => a.amount - b.amount, render: (n) => `$${n.toLocaleString("en-US")}` },
    { title: "Status", dataIndex: "status", render: (s) => <Tag color={COLORS[s]}>{s}</Tag> },
    { title: "Action", key: "action",
      render: (_, invoice) => (
        <Popconfirm title="Delete this invoice?" okText="Yes" cancelText="No" onConfirm={() => remove(invoice)}>
          <Button type="link" size="small" danger>Delete</Button>
        </Popconfirm>
      ) },
  ];
  const rows = invoices.filter((i) => ["All statuses", i.status].includes(status) && i.customer.toLowerCase().includes(search.toLowerCase()));

  return (
    <>
      <Space style={{ marginBottom: 16 }}>
        <Input placeholder="Search customers" allowClear value={search} onChange={(e) => setSearch(e.target.value)} />
        <Select style={{ width: 150 }} value={status} onChange={setStatus} options={options(["All statuses", ...Object.keys(COLORS)])} />
        <Button type="primary" onClick={() => setOpen(true)}>New invoice</Button>
        <Button disabled={selected.length === 0} onClick={markPaid}>Mark as paid</Button>
        {selected.length > 0 && `${selected.length} selected`}
      </Space>
      <Table size="middle" columns={columns} dataSource={rows} rowSelection={{ selectedRowKeys: selected, onChange: setSelected }} />
      <InvoiceModal open={open} onCreate={create} onClose={() => setOpen(false)} />
    </>
  );
}

function Billing() {
  const [invoices, setInvoices] = useState(INVOICES);
  const [plan, setPlan] = useState(PLANS[0]);
  const figures = [
    { title: "Total invoices", value: invoices.length },
    { title: "Outstanding", value: total(invoices.filter((i) => i.status !== "Paid")), prefix: "$", precision: 2 },
    { title: "Collected", value: total(invoices.filter((i) => i.status === "Paid")), prefix: "$", precision: 2 },
  ];
  const plans = (
    <List grid={{ gutter: 16, column: 3 }} dataSource={PLANS} renderItem={(p) => (
      <List.Item>
        <Card title={p.name} extra={p === plan && <Tag color="blue">Current</Tag>}>
          <p>${p.price} per month</p>
          <p>Up to {p.seats} seats</p>
          <Button disabled={p === plan} onClick={() => setPlan(p)}>Choose {p.name}</Button>
        </Card>
      </List.Item>
    )} />
  );
  const account = (
    <Descriptions title="Account details" items={[
      { label: "Company", children: "Bluebird Studio" },
      { label: "Billing email", children: "billing@example.com" },
      { label: "Plan", children: plan.name },
      { label: "Seats", children: plan.seats },
      { label: "Monthly fee", children: `$${plan.price}` },
    ]} />
  );
  return (
    <main style={{ padding: 24 }}>
      <Typography.Title level={3}>Billing</Typography.Title>
      <Row gutter={16}>
        {figures.map((f) => <Col key={f.title} span={8}><Card size="small"><Statistic {...f} /></Card></Col>)}
      </Row>
      <Tabs items={[
        { key: "invoices", label: "Invoices", children: <Invoices invoices={invoices} setInvoices={setInvoices} /> },
        { key: "plans", label: "Plans", children: plans },
        { key: "account", label: "Account", children: account },
      ]} />
    </main>
  );
}

createRoot(document.getElementById("root")).render(<App><Billing /></App>);
