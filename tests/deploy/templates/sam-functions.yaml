Transform: [ListExtensions, AWS::Serverless-2016-10-31]
Parameters:
  Names: {Type: CommaDelimitedList, Default: unused}
Resources:
  Job:
    Map: {name: !Ref Names}
    Type: AWS::Serverless::Function
    Properties:
      Runtime: python3.13
      Handler: index.handle
      InlineCode: "def handle(event, context): pass"
