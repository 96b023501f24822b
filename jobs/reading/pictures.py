from PIL import Image

from jobs.reading.desk import Desk

MAX_SIDE = 1280


def save_picture(desk: Desk, number: int, image: Image.Image, seconds: float | None = None) -> None:
    picture = image.convert("RGB")
    picture.thumbnail((MAX_SIDE, MAX_SIDE))
    picture.save(desk.assignment.picture(number), "JPEG", quality=82)
    desk.reading.pictures[number] = seconds
