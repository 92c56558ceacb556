from flyby.video.filming import film_take as film

__all__ = ["film"]
