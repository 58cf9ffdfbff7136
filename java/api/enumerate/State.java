package enumerate;

public enum State { STAND, CROUCH, AIR, DOWN }
