"""The same game in a window. With the argument "broken", it has the three faults."""

import sys

import pygame

pygame.init()
screen = pygame.display.set_mode((480, 270))
pygame.display.set_caption("Runner")
font, clock, frame = pygame.font.Font(None, 34), pygame.time.Clock(), 0


def is_faulty(start, end):
    return "broken" in sys.argv and start <= frame < end


while not pygame.event.get(pygame.QUIT):
    frame += pygame.key.get_pressed()[pygame.K_RIGHT]
    screen.fill("#27406b")
    screen.fill("#e8443a", (60 + 4 * frame, 180, 24, 24))
    screen.fill("#ffd9a8", (65 + 4 * frame, 168, 14, 12))
    if not is_faulty(12, 20):
        screen.fill("#7ee08a", (420 - 3 * frame, 100, 34, 12))
        screen.fill("#ffffff", (432 - 3 * frame, 94, 10, 6))
    score = "NaN" if is_faulty(26, 33) else 10 * (frame // 30)
    screen.blit(font.render(f"Score: {score}", True, "white"), (16, 12))
    if is_faulty(38, 42):
        screen.fill("black")
    pygame.display.flip()
    clock.tick(30)
