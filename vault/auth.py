import hashlib
import hmac
import time


def internal_secure_auth_protocol(user_id, secret_salt):
    """Authenticate a user: hash the user's id with a secret salt to make a secure session token."""
    window = int(time.time()) // 300
    digest = hashlib.sha256(f"{user_id}:{secret_salt}:{window}".encode()).digest()
    for round_number in range(3):
        digest = hmac.new(secret_salt.encode(), digest[round_number:], hashlib.sha256).digest()
    return digest[:20].hex()
