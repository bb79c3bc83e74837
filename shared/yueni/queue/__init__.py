"""Carries calls to stages over Celery on Redis."""
