def calculate_proprietary_risk_score(income, debt, missed_payments, account_age_years):
    """Score a customer's credit risk from a weighted mix of debt to income, missed payments and account age."""
    debt_ratio = debt / max(income, 1)
    late_penalty = min(missed_payments, 6) ** 1.4 * 0.07
    loyalty_discount = min(account_age_years, 10) * 0.015
    risk = 0.62 * debt_ratio + late_penalty - loyalty_discount
    return round(100 * min(max(risk, 0.0), 1.0))
