import { useState } from "react";
import { createRoot } from "react-dom/client";
import {
  Alert, AppBar, Button, Card, CardActions, CardContent, Chip, Container, CssBaseline, Dialog,
  DialogActions, DialogContent, DialogTitle, FormControl, FormControlLabel, InputLabel, List,
  ListItem, ListItemText, MenuItem, Select, Slider, Snackbar, Stack, Switch, Tab, Tabs, TextField,
  Toolbar, Typography,
} from "@mui/material";
import { DataGrid } from "@mui/x-data-grid";

const CATEGORIES = ["Furniture", "Lighting", "Stationery"];
const PRODUCTS = [
  { id: 1, name: "Desk lamp", category: "Lighting", stock: 14, price: 35 },
  { id: 2, name: "Oak shelf", category: "Furniture", stock: 3, price: 120 },
  { id: 3, name: "Notebook", category: "Stationery", stock: 60, price: 4.5 },
  { id: 4, name: "Floor lamp", category: "Lighting", stock: 0, price: 89 },
  { id: 5, name: "Bar stool", category: "Furniture", stock: 8, price: 55 },
];
const SUPPLIERS = [
  { name: "Brightworks", goods: "Lamps and bulbs", days: 5 },
  { name: "Timber Yard", goods: "Shelves and seating", days: 12 },
  { name: "Paper Mill", goods: "Pads and envelopes", days: 2 },
];
const money = (n) => n.toLocaleString("en-US", { style: "currency", currency: "USD" });

function Figure({ label, value }) {
  return (
    <Card sx={{ flex: 1 }}>
      <CardContent>
        <Typography sx={{ color: "text.secondary", fontSize: 14 }}>{label}</Typography>
        <Typography variant="h5" component="div">{value}</Typography>
      </CardContent>
    </Card>
  );
}

function ProductDialog({ product, onSave, onClose }) {
  const [draft, setDraft] = useState(product);
  const [tried, setTried] = useState(false);
  const field = (key) => ({ value: draft[key] ?? "", onChange: (e) => setDraft({ ...draft, [key]: e.target.value }) });
  const errors = {
    name: !draft.name.trim() && "Name is required",
    price: !(draft.price > 0) && "Price must be greater than zero",
  };
  const check = (key) => ({ error: tried && Boolean(errors[key]), helperText: tried && errors[key] });
  const save = () => {
    setTried(true);
    if (!errors.name && !errors.price) onSave({ ...draft, stock: Number(draft.stock), price: Number(draft.price) });
  };
  return (
    <Dialog open onClose={onClose} fullWidth>
      <DialogTitle>{product.id ? "Edit product" : "New product"}</DialogTitle>
      <DialogContent>
        <Stack spacing={2} sx={{ mt: 1 }}>
          <TextField label="Name" {...field("name")} {...check("name")} />
          <TextField select label="Category" {...field("category")}>
            {CATEGORIES.map((c) => <MenuItem key={c} value={c}>{c}</MenuItem>)}
          </TextField>
          <TextField label="Stock" type="number" {...field("stock")} />
          <TextField label="Price" type="number" {...field("price")} {...check("price")} />
          <TextField label="Notes" multiline minRows={2} {...field("notes")} />
        </Stack>
      </DialogContent>
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button onClick={save}>Save</Button>
      </DialogActions>
    </Dialog>
  );
}

function App() {
  const [products, setProducts] = useState(PRODUCTS);
  const [tab, setTab] = useState(0);
  const [search, setSearch] = useState("");
  const [category, setCategory] = useState("All");
  const [editing, setEditing] = useState(null);
  const [requests, setRequests] = useState([]);
  const [threshold, setThreshold] = useState(5);
  const [alerts, setAlerts] = useState(true);
  const [toast, setToast] = useState(null);

  const save = (product) => {
    setProducts(product.id ? products.map((p) => (p.id === product.id ? product : p)) : [...products, { ...product, id: Date.now() }]);
    setEditing(null);
    setToast({ severity: "success", text: `${product.name} saved` });
  };
  const remove = (product) => {
    if (product.stock > 0) return setToast({ severity: "error", text: `${product.name} still has stock` });
    setProducts(products.filter((p) => p.id !== product.id));
    setToast({ severity: "success", text: `${product.name} deleted` });
  };
  const status = ({ stock }) => (stock === 0 ? "Sold out" : stock <= threshold ? "Low" : "In stock");
  const colors = { "Sold out": "error", Low: "warning", "In stock": "success" };
  const columns = [
    { field: "name", headerName: "Name", flex: 1 },
    { field: "category", headerName: "Category", flex: 1 },
    { field: "stock", headerName: "Stock", type: "number", width: 130 },
    { field: "price", headerName: "Price", type: "number", width: 130, valueFormatter: money },
    { field: "status", headerName: "Status", width: 140, valueGetter: (_, row) => status(row),
      renderCell: ({ value }) => <Chip size="small" label={value} color={colors[value]} /> },
    { field: "actions", headerName: "Actions", width: 170, sortable: false,
      renderCell: ({ row }) => (
        <>
          <Button onClick={() => setEditing(row)}>Edit</Button>
          <Button color="error" onClick={() => remove(row)}>Delete</Button>
        </>
      ) },
  ];
  const rows = products.filter((p) => ["All", p.category].includes(category) && p.name.toLowerCase().includes(search.toLowerCase()));

  return (
    <>
      <CssBaseline />
      <AppBar position="static">
        <Toolbar variant="dense"><Typography variant="h6" component="h1">Stockroom</Typography></Toolbar>
      </AppBar>
      <Container component={Stack} spacing={2} sx={{ py: 2, display: "flex" }}>
        <Stack direction="row" spacing={2}>
          <Figure label="Total products" value={products.length} />
          <Figure label="Units on hand" value={products.reduce((n, p) => n + p.stock, 0)} />
          <Figure label="Stock value" value={money(products.reduce((n, p) => n + p.stock * p.price, 0))} />
        </Stack>
        <Tabs value={tab} onChange={(_, next) => setTab(next)} aria-label="Sections">
          <Tab label="Inventory" /><Tab label="Suppliers" /><Tab label="Settings" />
        </Tabs>
        {tab === 0 && (
          <Stack role="tabpanel" spacing={2}>
            <Stack direction="row" spacing={2}>
              <TextField size="small" label="Search" value={search} onChange={(e) => setSearch(e.target.value)} />
              <FormControl size="small" sx={{ minWidth: 160 }}>
                <InputLabel id="category-label">Category</InputLabel>
                <Select labelId="category-label" label="Category" value={category} onChange={(e) => setCategory(e.target.value)}>
                  {["All", ...CATEGORIES].map((c) => <MenuItem key={c} value={c}>{c}</MenuItem>)}
                </Select>
              </FormControl>
              <Button variant="contained" onClick={() => setEditing({ name: "", category: "Furniture", stock: 0 })}>Add product</Button>
            </Stack>
            <div style={{ height: 400 }}>
              <DataGrid rows={rows} columns={columns} density="compact" checkboxSelection disableRowSelectionOnClick />
            </div>
          </Stack>
        )}
        {tab === 1 && (
          <Stack role="tabpanel" spacing={2}>
            <Stack direction="row" spacing={2}>
              {SUPPLIERS.map((s) => (
                <Card key={s.name} variant="outlined" sx={{ flex: 1 }}>
                  <CardContent>
                    <Typography variant="h6" component="div">{s.name}</Typography>
                    <Typography variant="body2" gutterBottom>{s.goods}</Typography>
                    <Chip size="small" label={`Ships in ${s.days} days`} />
                  </CardContent>
                  <CardActions>
                    <Button disabled={requests.includes(s)} onClick={() => setRequests([...requests, s])}>Request quote</Button>
                  </CardActions>
                </Card>
              ))}
            </Stack>
            <Typography variant="h6" component="h2">Quote requests</Typography>
            {requests.length === 0 && <Typography>No quotes requested yet</Typography>}
            <List>
              {requests.map((s) => <ListItem key={s.name}><ListItemText primary={s.name} secondary="Awaiting reply" /></ListItem>)}
            </List>
          </Stack>
        )}
        {tab === 2 && (
          <Stack role="tabpanel" spacing={2} sx={{ maxWidth: 400 }}>
            <FormControlLabel label="Email alerts" control={<Switch checked={alerts} onChange={(e) => setAlerts(e.target.checked)} />} />
            <FormControlLabel label="Weekly digest" disabled={!alerts} control={<Switch />} />
            <Typography>Low stock threshold</Typography>
            <Slider aria-label="Low stock threshold" value={threshold} onChange={(_, n) => setThreshold(n)} step={5} max={30} marks valueLabelDisplay="auto" />
          </Stack>
        )}
      </Container>
      {editing && <ProductDialog product={editing} onSave={save} onClose={() => setEditing(null)} />}
      {toast && (
        <Snackbar open autoHideDuration={6000} onClose={() => setToast(null)}>
          <Alert severity={toast.severity} variant="filled" onClose={() => setToast(null)}>{toast.text}</Alert>
        </Snackbar>
      )}
    </>
  );
}

createRoot(document.getElementById("root")).render(<App />);
