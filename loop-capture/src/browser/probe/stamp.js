// @ts-check
// Which frame a picture shows.
