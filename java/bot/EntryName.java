/** The class that the server loads. Packaging replaces its name, which is also the string below. */
public final class EntryName extends icebreaker.Bot {
  public EntryName() {
    super("EntryName");
  }
}
