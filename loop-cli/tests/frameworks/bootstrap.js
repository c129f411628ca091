import { Modal, Toast } from "bootstrap";
import "bootstrap/dist/css/bootstrap.min.css";

const PRIORITIES = { High: "danger", Medium: "warning", Low: "secondary" };
const TEAMS = ["Hardware", "Network", "Accounts"];
const tickets = [
  { subject: "Printer jam", team: "Hardware", priority: "Low", status: "Open" },
  { subject: "VPN drops", team: "Network", priority: "High", status: "Open" },
  { subject: "Password reset", team: "Accounts", priority: "Medium", status: "Resolved" },
  { subject: "Broken monitor", team: "Hardware", priority: "High", status: "Open" },
];
const activity = [];
let priority = "All";

const $ = (selector) => document.querySelector(selector);
const each = (items, render) => items.map(render).join("");
const escape = (text) => text.replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);
const card = (body) => `<div class="col"><div class="card"><div class="card-body">${body}</div></div></div>`;

$("#root").innerHTML = `
<nav class="navbar bg-body-tertiary"><div class="container">
  <a class="navbar-brand" href="#">Helpdesk</a>
  <button class="btn btn-primary" data-bs-toggle="modal" data-bs-target="#ticket-modal">New ticket</button>
</div></nav>
<main class="container py-3">
  <div class="alert alert-warning alert-dismissible fade show" role="alert">
    Maintenance is planned for Saturday.
    <button type="button" class="btn-close" data-bs-dismiss="alert" aria-label="Close"></button>
  </div>
  <div class="row mb-3 figures"></div>
  <div class="progress mb-3" role="progressbar" aria-label="Resolution progress" aria-valuemin="0" aria-valuemax="100">
    <div class="progress-bar"></div>
  </div>
  <ul class="nav nav-tabs" role="tablist">${each(["Tickets", "Teams", "Activity"], (name, i) => `
    <li class="nav-item" role="presentation">
      <button class="nav-link ${i ? "" : "active"}" id="tab-${i}" data-bs-toggle="tab" data-bs-target="#pane-${i}"
        type="button" role="tab" aria-controls="pane-${i}" aria-selected="${!i}">${name}</button>
    </li>`)}
  </ul>
  <div class="tab-content pt-3">
    <div class="tab-pane fade show active" id="pane-0" role="tabpanel" aria-labelledby="tab-0">
      <div class="d-flex gap-2 mb-2">
        <input type="search" class="form-control w-25" placeholder="Search tickets" aria-label="Search tickets">
        <div class="dropdown">
          <button class="btn btn-outline-secondary dropdown-toggle" data-bs-toggle="dropdown" aria-expanded="false"></button>
          <ul class="dropdown-menu">
            ${each(["All", ...Object.keys(PRIORITIES)], (p) => `<li><button class="dropdown-item">${p}</button></li>`)}
          </ul>
        </div>
      </div>
      <table class="table align-middle">
        <thead><tr>${each(["#", "Subject", "Team", "Priority", "Status", "Action"], (h) => `<th scope="col">${h}</th>`)}</tr></thead>
        <tbody></tbody>
      </table>
    </div>
    <div class="tab-pane fade" id="pane-1" role="tabpanel" aria-labelledby="tab-1"><div class="row"></div></div>
    <div class="tab-pane fade" id="pane-2" role="tabpanel" aria-labelledby="tab-2"></div>
  </div>
</main>
<div class="modal fade" id="ticket-modal" tabindex="-1" aria-labelledby="modal-title" aria-hidden="true">
  <div class="modal-dialog"><form class="modal-content needs-validation" novalidate>
    <div class="modal-header">
      <h1 class="modal-title fs-5" id="modal-title">New ticket</h1>
      <button type="button" class="btn-close" data-bs-dismiss="modal" aria-label="Close"></button>
    </div>
    <div class="modal-body">
      <div class="mb-3">
        <label for="subject" class="form-label">Subject</label>
        <input class="form-control" id="subject" name="subject" required>
        <div class="invalid-feedback">Please enter a subject.</div>
      </div>
      <div class="mb-3">
        <label for="team" class="form-label">Team</label>
        <select class="form-select" id="team" name="team" required>
          <option value="">Choose...</option>${each(TEAMS, (t) => `<option>${t}</option>`)}
        </select>
        <div class="invalid-feedback">Please choose a team.</div>
      </div>
      <div class="form-check">
        <input class="form-check-input" type="checkbox" id="urgent" name="urgent">
        <label class="form-check-label" for="urgent">Urgent</label>
      </div>
    </div>
    <div class="modal-footer">
      <button type="button" class="btn btn-secondary" data-bs-dismiss="modal">Cancel</button>
      <button class="btn btn-primary">Create</button>
    </div>
  </form></div>
</div>
<div class="toast-container position-fixed bottom-0 end-0 p-3"></div>`;

function render() {
  const open = tickets.filter((t) => t.status === "Open");
  const resolved = tickets.length - open.length;
  const figures = { "Total tickets": tickets.length, "Open tickets": open.length, "Resolved tickets": resolved };
  $(".figures").innerHTML = each(Object.entries(figures), ([label, value]) =>
    card(`<h6 class="card-subtitle text-body-secondary">${label}</h6><p class="card-text fs-3">${value}</p>`));

  const percent = Math.round((100 * resolved) / tickets.length);
  $(".progress").setAttribute("aria-valuenow", percent);
  $(".progress-bar").style.width = $(".progress-bar").textContent = `${percent}%`;

  const search = $("[type=search]").value.toLowerCase();
  const shown = tickets.filter((t) => ["All", t.priority].includes(priority) && t.subject.toLowerCase().includes(search));
  $(".dropdown-toggle").textContent = `Priority: ${priority}`;
  $("tbody").innerHTML = each(shown, (t) => `
    <tr>
      <th scope="row">${tickets.indexOf(t) + 1}</th><td>${escape(t.subject)}</td><td>${t.team}</td>
      <td><span class="badge text-bg-${PRIORITIES[t.priority]}">${t.priority}</span></td><td>${t.status}</td>
      <td><button class="btn btn-sm btn-outline-success" value="${tickets.indexOf(t)}" ${open.includes(t) ? "" : "disabled"}>Resolve</button></td>
    </tr>`) || `<tr><td colspan="6" class="text-center text-body-secondary">No tickets found</td></tr>`;

  $("#pane-1 .row").innerHTML = each(TEAMS, (team) => card(`
    <h5 class="card-title">${team}</h5>
    <span class="badge text-bg-primary">${open.filter((t) => t.team === team).length} open</span>`));

  $("#pane-2").innerHTML = activity.length
    ? `<ul class="list-group">${each(activity, (text) => `<li class="list-group-item">${escape(text)}</li>`)}</ul>`
    : `<p class="text-body-secondary">No activity yet</p>`;
}

function toast(tone, text) {
  $(".toast-container").innerHTML = `
    <div class="toast text-bg-${tone} border-0" role="alert" aria-live="assertive" aria-atomic="true"><div class="d-flex">
      <div class="toast-body">${text}</div>
      <button type="button" class="btn-close btn-close-white me-2 m-auto" data-bs-dismiss="toast" aria-label="Close"></button>
    </div></div>`;
  new Toast($(".toast")).show();
}

$("[type=search]").addEventListener("input", render);
$(".dropdown-menu").addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  priority = target.textContent;
  render();
});
$("tbody").addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  const ticket = tickets[target.value];
  ticket.status = "Resolved";
  activity.unshift(`Resolved ${ticket.subject}`);
  toast("success", "Ticket resolved");
  render();
});

const form = $("form");
form.addEventListener("submit", (event) => {
  event.preventDefault();
  form.classList.add("was-validated");
  if (!form.checkValidity()) return;
  const { subject, team, urgent } = Object.fromEntries(new FormData(form));
  Modal.getInstance($(".modal")).hide();
  if (tickets.some((t) => t.subject === subject)) return toast("danger", "A ticket with this subject already exists");
  tickets.push({ subject, team, priority: urgent ? "High" : "Medium", status: "Open" });
  activity.unshift(`Created ${subject}`);
  toast("success", "Ticket created");
  render();
});
$(".modal").addEventListener("hidden.bs.modal", () => {
  form.reset();
  form.classList.remove("was-validated");
});

render();
