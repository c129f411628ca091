import { logIn } from "../actions";
import Submit from "../submit";

export default function Login() {
  return (
    <form action={logIn}>
      <h1>Log in</h1>
      <label>User <input id="user" name="user" /></label>
      <label>Password <input id="password" name="password" type="password" /></label>
      <Submit>Continue</Submit>
    </form>
  );
}
